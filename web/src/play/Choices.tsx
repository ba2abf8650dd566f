// The answers to an opening rule's questions.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Turn } from "../../generated/core";
import { say, t } from "../app/words";
import { Button, Select } from "../ui/controls";
import { act, hint } from "./controller";
import { actionName } from "./narration";

/** No more buttons fit in a row on a phone. */
const MOST_BUTTONS = 8;

function NumberMenu({ choices }: Pick<Turn, "choices">): JSX.Element {
  const count = useSignal("2");
  const advice = hint.value?.action;
  useEffect(() => {
    if (advice) count.value = advice;
  }, [advice, count]);
  return (
    <div class="choices">
      <Select
        label={t("choice.count")}
        value={count.value}
        options={choices}
        name={String}
        onChange={(chosen) => {
          count.value = chosen;
        }}
      />
      <Button isPrimary label={t("choice.declare", { count: count.value })} onClick={() => act(count.value)} />
    </div>
  );
}

export function Choices({ turn }: { turn: Turn }): JSX.Element {
  if (turn.choices.length > MOST_BUTTONS) return <NumberMenu choices={turn.choices} />;
  return (
    <div class="choices">
      {turn.choices.map((choice) => (
        <Button
          key={choice}
          label={say(actionName(choice, turn))}
          isPrimary={choice === hint.value?.action}
          onClick={() => act(choice)}
        />
      ))}
    </div>
  );
}
