import type { JSX } from "preact";
import type { ReviewView, Side } from "../../generated/core";
import { t } from "../app/words";

const WIDTH = 360;
const HEIGHT = 96;
const PADDING = 6;

interface Props {
  view: ReviewView;
  at: number;
  /** Whose mistakes are marked. */
  side: Side;
  onMove: (number: number) => void;
}

/** Black's share of the picture is its chance. A slider lies over it, unseen, for the pointer and the keys. */
export function Chart({ view: { moves, moveCount }, at, side, onMove }: Props): JSX.Element {
  const x = (number: number): number => PADDING + ((WIDTH - 2 * PADDING) * (number - 1)) / Math.max(1, moveCount - 1);
  const y = (chance: number): number => PADDING + (HEIGHT - 2 * PADDING) * (1 - chance);
  const curve = moves.map(({ number, blackChance }) => `${x(number)},${y(blackChance)}`).join(" ");
  const first = moves[0];
  const last = moves.at(-1);
  const left = first?.number === 1 ? 0 : x(first?.number ?? 0);
  return (
    <div class="chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {first && last && (
          <>
            <rect class="white" x={left} width={WIDTH} height={HEIGHT} />
            <polygon
              class="black"
              points={`${left},${HEIGHT} ${left},${y(first.blackChance)} ${curve} ${WIDTH},${y(last.blackChance)} ${WIDTH},${HEIGHT}`}
            />
          </>
        )}
        <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        {at > 0 && <path class="now" d={`M${x(at)} 0V${HEIGHT}`} />}
        {moves
          .filter((move) => move.fault && move.side === side)
          .map(({ number, blackChance, fault }) => (
            <circle key={number} class={fault?.grade} cx={x(number)} cy={y(blackChance)} r={4} />
          ))}
      </svg>
      <input
        type="range"
        aria-label={t("review.chart")}
        min={1}
        max={moveCount}
        value={at}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
