// One side's mistakes. The other side's are a tap away.

import { Puzzle } from "lucide";
import type { JSX } from "preact";
import type { Fault, Judgement, ReviewView } from "../../generated/core";
import { atMove, percent, say, t } from "../app/words";
import { StoneIcon } from "../board/Status";
import { Button } from "../ui/controls";
import { namesOf } from "../ui/headings";
import * as review from "./controller";

export function GradeTag({ fault, isWorst }: { fault: Fault; isWorst: boolean }): JSX.Element {
  const grade = t(`grade.${fault.grade}`);
  return <span class={`grade ${fault.grade}`}>{isWorst ? t("review.worst", { grade }) : grade}</span>;
}

function Sides({ view }: { view: ReviewView }): JSX.Element {
  const names = namesOf([view.sides[0].name, view.sides[1].name]);
  const areBothUsers = view.sides.every(({ isUser }) => isUser);
  return (
    <div class="tabs">
      {view.sides.map(({ side, isUser }, index) => {
        const name = areBothUsers ? null : isUser ? t("play.you") : names[index];
        return (
          <Button
            key={side}
            label={name ?? t(`side.${side}`)}
            icon={<StoneIcon side={side} />}
            isPressed={review.side.value === side}
            onClick={() => review.chooseSide(side)}
          />
        );
      })}
    </div>
  );
}

function Practice(): JSX.Element | null {
  const { count, areKept } = review.practice.value;
  if (count === 0) return null;
  return (
    <Button
      label={t(areKept ? "review.practise" : "review.addPuzzles", { count })}
      icon={Puzzle}
      onClick={areKept ? review.practise : review.keepPuzzles}
    />
  );
}

export function Faults({ view }: { view: ReviewView }): JSX.Element {
  const faults = review.faults.value;
  const accuracy = view.sides.find(({ side }) => side === review.side.value)?.accuracy ?? null;
  const current = review.current.value?.number;
  const row = (move: Judgement): JSX.Element => (
    <li key={move.number}>
      <button type="button" aria-current={move.number === current} onClick={() => review.goTo(move.number)}>
        <b>
          {say(atMove(move))} {move.fault && <GradeTag fault={move.fault} isWorst={review.isWorst(move)} />}
        </b>
        <span>{move.fault && say(move.fault.reason)}</span>
      </button>
    </li>
  );
  return (
    <section class="card tabbed faults">
      <Sides view={view} />
      <h2>
        {t("review.found", { count: faults.length })}{" "}
        {accuracy !== null && <span class="muted">{t("review.accuracy", { share: percent(accuracy) })}</span>}
      </h2>
      <ol class="listing scrolling">{faults.map(row)}</ol>
      <Practice />
    </section>
  );
}
