import type { ComponentChildren, JSX } from "preact";
import type { Side } from "../../generated/core";
import { say } from "../app/words";
import { aimNote } from "./Board";

export function StoneIcon({ side }: { side: Side }): JSX.Element {
  return <span class={`stone-icon ${side}`} />;
}

interface Props {
  side?: Side | undefined;
  text: ComponentChildren;
  /** A second line, which gives way to what the board has to say about a point. */
  note?: string | undefined;
  /** Whether the note says why a move was refused. */
  isRefusal?: boolean;
  tone?: "good" | "bad" | undefined;
}

export function Status({ side, text, note, isRefusal, tone }: Props): JSX.Element {
  return (
    <div class="status" data-tone={tone}>
      <p class="headline">
        {side && <StoneIcon side={side} />}
        {text}
      </p>
      <p class="note" data-refusal={isRefusal && !aimNote.value}>
        {aimNote.value ? say(aimNote.value) : note}
      </p>
    </div>
  );
}
