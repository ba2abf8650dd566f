// A position, drawn.

import type { ComponentChildren, JSX } from "preact";
import type { BoardView, Side, Sign } from "../../generated/core";
import { columnName, type Extent, MARGIN, PITCH, pictureSize, placeOf, pointAt } from "./geometry";

export const RADIUS = 18.6;

/** What a board shows until the core has arrived. */
export function blankBoard({ width, height }: Extent): BoardView {
  const lists = { stars: [], stones: [], winningRow: [], forbidden: [], labels: [], signs: [] };
  return { ...lists, rule: "", width, height, mover: "black", isOver: false, isNumbered: false, last: null };
}

/** The gradients that every board on the page shares. */
export function Paints(): JSX.Element {
  return (
    <svg class="paints" aria-hidden="true">
      <radialGradient id="black" cx="35%" cy="30%" r="75%">
        <stop offset="0" stop-color="#5b5a58" />
        <stop offset="0.45" stop-color="#242322" />
        <stop offset="1" stop-color="#0c0c0c" />
      </radialGradient>
      <radialGradient id="white" cx="35%" cy="30%" r="80%">
        <stop offset="0" stop-color="#ffffff" />
        <stop offset="0.6" stop-color="#f0eee8" />
        <stop offset="1" stop-color="#c9c5ba" />
      </radialGradient>
    </svg>
  );
}

interface AtProps {
  board: Extent;
  point: string;
  class?: string;
  children: ComponentChildren;
}

/** Draws its children around a point. */
export function At({ board, point, class: classes, children }: AtProps): JSX.Element {
  return (
    <g class={classes} data-point={point} transform={`translate(${placeOf(board, point).join(" ")})`}>
      {children}
    </g>
  );
}

export function Disc({ side }: { side: Side | null }): JSX.Element {
  return <circle r={RADIUS} fill={side ? `url(#${side})` : "#8d8a84"} />;
}

export function Row({
  board,
  points,
  class: classes,
}: {
  board: Extent;
  points: string[];
  class: string;
}): JSX.Element {
  return <polyline class={classes} points={points.map((point) => placeOf(board, point).join(",")).join(" ")} />;
}

const SIGNS: Record<Sign, string> = {
  triangle: "M0-11 10 7H-10Z",
  square: "M-8-8H8V8H-8Z",
  circle: "M9 0A9 9 0 1 1-9 0A9 9 0 1 1 9 0",
  cross: "M-8-8 8 8M-8 8 8-8",
};

function Grid({ board }: { board: BoardView }): JSX.Element {
  const [, height] = pictureSize(board);
  const [left, bottom] = placeOf(board, "a1");
  const [right, top] = placeOf(board, pointAt(board.width - 1, board.height - 1));
  const columns = Array.from({ length: board.width }, (_, column) => left + PITCH * column);
  const rows = Array.from({ length: board.height }, (_, row) => bottom - PITCH * row);
  return (
    <g class="grid">
      <path
        d={[...columns.map((x) => `M${x} ${top}V${bottom}`), ...rows.map((y) => `M${left} ${y}H${right}`)].join("")}
      />
      <rect x={left} y={top} width={right - left} height={bottom - top} />
      {board.stars.map((point) => (
        <At key={point} board={board} point={point}>
          <circle r={3.6} />
        </At>
      ))}
      {columns.map((x, column) => (
        <text key={x} x={x} y={height - 14}>
          {columnName(column)}
        </text>
      ))}
      {rows.map((y, row) => (
        <text key={`row ${y}`} x={MARGIN.wide - 30} y={y}>
          {row + 1}
        </text>
      ))}
    </g>
  );
}

/** The contents of an SVG of the board's `pictureSize`. */
export function Picture({ board, isNumbered }: { board: BoardView; isNumbered: boolean }): JSX.Element {
  const sideAt = new Map(board.stones.map(({ point, side }) => [point, side]));
  const noted = new Set([...board.labels, ...board.signs].map(([point]) => point));
  const ink = (point: string): string => (sideAt.has(point) ? `on-${sideAt.get(point)}` : "on-wood");
  return (
    <>
      <Grid board={board} />
      {board.stones.map(({ point, side, number }) => {
        const showsNumber = isNumbered && number !== null && !noted.has(point);
        const isLast = point === board.last && board.winningRow.length === 0;
        return (
          <At key={`${point} ${side}`} board={board} point={point} class={`stone on-${side}`}>
            <circle class="shadow" cx={1} cy={2} r={RADIUS} />
            <Disc side={side} />
            {showsNumber && <text>{number}</text>}
            {isLast && <circle class={showsNumber || noted.has(point) ? "last ring" : "last"} />}
          </At>
        );
      })}
      {board.winningRow.length > 0 && <Row board={board} points={board.winningRow} class="winning-row" />}
      {board.forbidden.map(({ point }) => (
        <At key={`forbidden ${point}`} board={board} point={point} class="forbidden">
          <path d={SIGNS.cross} />
        </At>
      ))}
      {board.signs.map(([point, sign]) => (
        <At key={`sign ${point}`} board={board} point={point} class={`sign ${ink(point)}`}>
          <path d={SIGNS[sign]} />
        </At>
      ))}
      {board.labels.map(([point, text]) => (
        <At key={`label ${point}`} board={board} point={point} class={`label ${ink(point)}`}>
          <title>{text}</title>
          {!sideAt.has(point) && <circle r={15} />}
          <text textLength={text.length > 2 ? 34 : undefined} lengthAdjust="spacingAndGlyphs">
            {[...text].slice(0, 4).join("")}
          </text>
        </At>
      ))}
    </>
  );
}
