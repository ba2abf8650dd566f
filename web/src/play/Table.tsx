// The board of a game, with the marks of its opening, the hint and an explanation.

import type { JSX } from "preact";
import type { PlayView } from "../../generated/core";
import { Board, Evidence, Hint } from "../board/Board";
import { At, blankBoard, Disc, RADIUS } from "../board/Picture";
import * as play from "./controller";

/** More dots than these would only clutter the board. */
const MOST_DOTS = 90;

export function Table({ view }: { view: PlayView | undefined }): JSX.Element {
  const { board = blankBoard(play.terms.value), turn, offers = [] } = view ?? {};
  const early = view ? undefined : play.earlyMove.value;
  const mayPlace = view ? turn?.isEngine === false && turn.choices.length === 0 : play.mayMoveEarly.value;
  const advice = play.hint.value?.action;
  const lesson = play.lesson.value;
  const allowed = mayPlace && turn?.points && turn.points.length < MOST_DOTS ? turn.points : [];
  return (
    <Board board={board} ghost={board.mover} onPoint={mayPlace ? play.act : undefined}>
      {allowed
        .filter((point) => !offers.includes(point))
        .map((point) => (
          <At key={`allowed ${point}`} board={board} point={point} class="allowed">
            <circle r={6} />
          </At>
        ))}
      {offers.map((point, index) => (
        <At key={point} board={board} point={point} class="offer on-black">
          <Disc side="black" />
          <text>{index + 1}</text>
        </At>
      ))}
      {early && (
        <At board={board} point={early} class="stone on-black">
          <Disc side="black" />
        </At>
      )}
      <Evidence board={board} stones={lesson?.stones} />
      {lesson?.targets.map((point) => (
        <At key={`target ${point}`} board={board} point={point} class="evidence target">
          <circle r={RADIUS - 5} />
        </At>
      ))}
      {lesson?.about === "danger" && (
        <At board={board} point={lesson.point} class="ghost">
          <Disc side={board.mover} />
        </At>
      )}
      {advice && mayPlace && <Hint board={board} point={advice} />}
    </Board>
  );
}
