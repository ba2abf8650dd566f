// A board to choose points on. A mouse chooses with a click, a keyboard with the arrows and Enter, and a finger with
// two taps on the same point.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { BoardView, Message, Side } from "../../generated/core";
import { announce } from "../app/notices";
import { showsNumbers } from "../app/preferences";
import { message, t } from "../app/words";
import { nearestPoint, type Place, pictureSize, placeOf, pointAt, stepFrom } from "./geometry";
import { At, Disc, Picture, RADIUS, Row } from "./Picture";

/** What there is to say about the point that is aimed at. The screens show it under their status. */
export const aimNote = signal<Message | undefined>(undefined);

const STEPS: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** A second tap that comes sooner than this is a bounce of the first. */
const BOUNCE_MS = 80;

interface Props {
  board: BoardView;
  /** Without it the board can only be read. */
  onPoint?: ((point: string) => void) | undefined;
  /** The stone to show under the pointer. */
  ghost?: Side | undefined;
  /** Marks to draw over the position. */
  children?: ComponentChildren;
}

interface Aim {
  point: string;
  by: "mouse" | "touch" | "keys";
  time: number;
}

function describe(board: BoardView, point: string): Message[] {
  const stone = board.stones.find((one) => one.point === point);
  const reason = board.forbidden.find((one) => one.point === point)?.reason;
  const notes = [
    ...board.labels.filter(([at]) => at === point).map(([, text]) => message("english", { text })),
    ...board.signs.filter(([at]) => at === point).map(([, sign]) => message(`tool.${sign}`)),
  ];
  return [reason ?? message("board.point", { point, stone: stone ? (stone.side ?? "neutral") : "none" }), ...notes];
}

export function Board({ board, onPoint, ghost, children }: Props): JSX.Element {
  const aim = useSignal<Aim | undefined>(undefined);
  const pressed = useRef<string | undefined>(undefined);
  const [width, height] = pictureSize(board);
  const aimed = aim.value;
  const forbidden = board.forbidden.find(({ point }) => point === aimed?.point);
  const isFree = !forbidden && !board.stones.some(({ point }) => point === aimed?.point);
  const awaitsTap = onPoint !== undefined && aimed?.by === "touch" && (isFree || !ghost);

  useEffect(() => {
    aimNote.value = forbidden?.reason ?? (awaitsTap ? message("board.tapAgain", { point: aimed.point }) : undefined);
    return () => {
      aimNote.value = undefined;
    };
  }, [forbidden, awaitsTap, aimed]);

  const pointOf = (event: PointerEvent): string | undefined => {
    const toPicture = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    return nearestPoint(board, [x, y]);
  };
  const aimAt = (point: string | undefined, by: Aim["by"]): void => {
    if (point !== aim.value?.point || by !== aim.value?.by)
      aim.value = point ? { point, by, time: performance.now() } : undefined;
  };
  const release = (event: PointerEvent): void => {
    const point = pointOf(event);
    const hasSlipped = point !== pressed.current;
    pressed.current = undefined;
    if (event.pointerType === "mouse") {
      if (point && !hasSlipped) onPoint?.(point);
    } else if (point && !hasSlipped && aim.value?.point === point && aim.value.by === "touch") {
      if (performance.now() - aim.value.time < BOUNCE_MS) return;
      aim.value = undefined;
      onPoint?.(point);
    } else {
      aimAt(onPoint && point, "touch");
    }
  };
  const centre = pointAt(board.width >> 1, board.height >> 1);
  const press = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    const from = stepFrom(board, aim.value?.point ?? board.last ?? centre, [0, 0]);
    if (step) {
      const point = stepFrom(board, from, step);
      aimAt(point, "keys");
      announce(...describe(board, point));
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) onPoint?.(from);
    } else {
      return;
    }
    event.preventDefault();
  };

  const [aimX, aimY] = placeOf(board, aimed?.point ?? centre);
  return (
    <svg
      class="board"
      viewBox={`0 0 ${width} ${height}`}
      style={{ "--ratio": width / height }}
      role="application"
      aria-label={t("board.label", { width: board.width, height: board.height })}
      tabindex={0}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && aimAt(board.last ?? centre, "keys")}
      onBlur={() => aim.value?.by === "keys" && aimAt(undefined, "keys")}
      onKeyDown={press}
      // A click leaves the focus on the page, where the arrows walk through the moves.
      onMouseDown={(event) => {
        event.preventDefault();
        // The second half of a double click would withdraw an offer, or keep it for the opponent.
        if (event.detail > 1) pressed.current = undefined;
        (document.activeElement as HTMLElement | null)?.blur();
      }}
      onPointerDown={(event) => {
        pressed.current = event.button === 0 && event.isPrimary ? pointOf(event) : undefined;
      }}
      onPointerMove={(event) => event.pointerType === "mouse" && aimAt(pointOf(event), "mouse")}
      onPointerLeave={(event) => event.pointerType === "mouse" && aimAt(undefined, "mouse")}
      onPointerUp={release}
    >
      {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus */}
      <g aria-hidden="true">
        <Picture board={board} isNumbered={board.isNumbered || showsNumbers.value} />
        {children}
        {forbidden?.rows.map((row) => (
          <Row key={row.join()} board={board} points={row} class="foul-row" />
        ))}
        {awaitsTap && <path class="crosshair" d={`M${aimX} 0V${height}M0 ${aimY}H${width}`} />}
        {aimed && onPoint && ghost && isFree && (
          <At board={board} point={aimed.point} class="ghost">
            <Disc side={ghost} />
          </At>
        )}
        {aimed && (aimed.by !== "mouse" || (onPoint && !ghost)) && (
          <At board={board} point={aimed.point} class="cursor">
            <circle r={RADIUS + 2} />
          </At>
        )}
      </g>
    </svg>
  );
}

/** Draws the eye to a point. */
export function Hint({ board, point }: { board: BoardView; point: string }): JSX.Element {
  return (
    <At board={board} point={point} class="hint">
      <circle r={RADIUS - 4} />
    </At>
  );
}

/** Marks the stones that an explanation speaks of. */
export function Evidence({ board, stones = [] }: { board: BoardView; stones: string[] | undefined }): JSX.Element {
  return (
    <>
      {stones.map((point) => (
        <At key={point} board={board} point={point} class="evidence">
          <circle r={RADIUS} />
        </At>
      ))}
    </>
  );
}
