import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { named, t } from "../app/words";
import { StoneIcon } from "../board/Status";
import { state, terms } from "./controller";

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
  const players = shown?.view.players ?? terms.value.players;
  const areBothPeople = players.every((player) => player === "human");
  return (
    <ul class="players">
      {(["black", "white"] as const).map((side, index) => {
        const player = players[index] ?? "human";
        const hasTurn = shown ? shown.view.turn?.side === side : side === "black";
        // The engine's clock starts in the worker, when it begins to think.
        const runs = hasTurn && !shown?.view.isInOpening && (shown?.isClockRunning || player !== "human");
        const left = shown?.view.clocks?.[index];
        return (
          <li key={side} aria-current={hasTurn}>
            <StoneIcon side={side} />
            <span class="name">
              {!areBothPeople && <span class="unseen">{t(`side.${side}`)} </span>}
              {areBothPeople ? t(`side.${side}`) : player === "human" ? t("play.you") : named("player", player)}
            </span>
            {left !== undefined && <Clock ms={left} since={runs ? shown?.time : undefined} />}
          </li>
        );
      })}
    </ul>
  );
}
