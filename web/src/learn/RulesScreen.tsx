// The rules, with pictures. The core marks their winning rows and forbidden points.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { BoardView } from "../../generated/core";
import { call } from "../app/core";
import { complainUnlessDead } from "../app/queue";
import { useVisit } from "../app/visit";
import { named, t } from "../app/words";
import { pictureSize } from "../board/geometry";
import { blankBoard, Picture } from "../board/Picture";
import { OPENINGS, RULES } from "../ui/choices";

const SIZE = { width: 8, height: 7 };

/** Each is a rule, a set-up, and moves from there. */
const PICTURES = {
  five: ["freestyle", "b2c3d4e5/c4d3e4f4/black", "f6"],
  four: ["freestyle", "c4d4e4/b4d5e3/black", "f4"],
  three: ["freestyle", "d4e4/d5e3/black", "f4"],
  fourThree: ["freestyle", "b3c3d3e4e5/a3c4d5d2f4/black", "e3"],
  doubleThree: ["renju", "c3d3e4e5/b5c6g6g2/black", ""],
  doubleFour: ["renju", "b3c3d3e4e5e6/a3e7c5g5g2b6/black", ""],
  overline: ["renju", "b4c4d4f4g4/c5d3f5e2g6/black", ""],
  enclosed: ["caro", "c4d4e4f4/b4h4d5e3/black", "g4"],
} as const;
type Name = keyof typeof PICTURES;

const boards = signal<Partial<Record<string, BoardView>>>({});

function draw(): void {
  call(async (core) => {
    const drawn: Record<string, BoardView> = {};
    for (const [name, [rule, setup, moves]] of Object.entries(PICTURES)) {
      drawn[name] = await core.illustration({ rule, size: `${SIZE.width}x${SIZE.height}`, setup, moves });
    }
    boards.value = drawn;
  }).catch(complainUnlessDead);
}

function Figures({ names }: { names: Name[] }): JSX.Element {
  return (
    <div class="figures-row">
      {names.map((name) => (
        <figure key={name}>
          <svg class="board" viewBox={`0 0 ${pictureSize(SIZE).join(" ")}`} aria-hidden="true">
            <Picture board={boards.value[name] ?? blankBoard(SIZE)} isNumbered={false} />
          </svg>
          <figcaption>{t(`picture.${name}`)}</figcaption>
        </figure>
      ))}
    </div>
  );
}

function Terms({ kind, names }: { kind: "rule" | "opening"; names: readonly string[] }): JSX.Element {
  return (
    <dl>
      {names.map((name) => (
        <div key={name}>
          <dt>{named(kind, name)}</dt>
          <dd>{named(kind === "rule" ? "aboutRule" : "aboutOpening", name)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function RulesScreen(): JSX.Element {
  useVisit(draw);
  return (
    <article class="page prose">
      <h2>{t("learn.goal")}</h2>
      <p>{t("learn.goalText")}</p>
      <Figures names={["five", "four", "three", "fourThree"]} />
      <h2>{t("learn.rules")}</h2>
      <Terms kind="rule" names={RULES} />
      <Figures names={["doubleThree", "doubleFour", "overline", "enclosed"]} />
      <h2>{t("learn.openings")}</h2>
      <p>{t("learn.openingsText")}</p>
      <Terms kind="opening" names={OPENINGS} />
      <h2>{t("learn.keys")}</h2>
      <p>{t("learn.keysBoard")}</p>
      <p>{t("learn.keysPlay")}</p>
      <p>{t("learn.keysAnalyse")}</p>
    </article>
  );
}
