import { computed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isEngineReady } from "../app/core";
import { say, t } from "../app/words";
import { StoneIcon } from "../board/Status";
import { earlyMove, mayMoveEarly, state, terms } from "./controller";
import { nameOf, ofSide } from "./narration";

/** When the engine arrived. Its download is on nobody's clock. */
const readyTime = computed(() => (isEngineReady.value ? performance.now() : 0));

/** A clock that had `ms` at the time `since`, or that stands. */
function Clock({ ms, since }: { ms: number; since: number | undefined }): JSX.Element {
  const now = useSignal(0);
  useEffect(() => {
    if (since === undefined) return undefined;
    const timer = setInterval(() => {
      now.value = performance.now();
    }, 200);
    return () => clearInterval(timer);
  }, [since, now]);
  const spent = since === undefined ? 0 : Math.max(0, now.value - since);
  const seconds = Math.ceil(Math.max(0, ms - spent) / 1000);
  return (
    <span class="clock" role="timer" data-low={seconds <= 10}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

export function Players(): JSX.Element {
  const shown = state.value;
  const seating = shown?.view ?? { players: terms.value.players, opener: "black" as const, terms: terms.value };
  return (
    <ul class="players" data-unknown={!shown && !mayMoveEarly.value && !earlyMove.value}>
      {(["black", "white"] as const).map((side, index) => {
        const name = nameOf(seating, side);
        const hasTurn = shown ? shown.view.turn?.side === side : side === "black";
        // The engine's clock starts in the worker, when it begins to think.
        const isPerson = ofSide(seating.players, side) === "human";
        const runs = hasTurn && !shown?.view.isInOpening && (isPerson ? shown?.isClockRunning : isEngineReady.value);
        const left = shown?.view.clocks?.[index];
        return (
          <li key={side} aria-current={hasTurn}>
            <StoneIcon side={side} />
            <span class="name">
              {name.key !== `side.${side}` && <span class="unseen">{t(`side.${side}`)} </span>}
              {say(name)}
            </span>
            {left !== undefined && (
              <Clock
                ms={left}
                since={runs && shown ? Math.max(shown.time, isPerson ? 0 : readyTime.value) : undefined}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
