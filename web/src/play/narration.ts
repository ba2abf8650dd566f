// What the players are called, what they have chosen in the opening, and what is asked of them.

import type { Message, OpeningStep, PlayView, Side, Turn } from "../../generated/core";
import { message, playerName } from "../app/words";

type Seating = Pick<PlayView, "players" | "opener" | "terms">;

export function other(side: Side): Side {
  return side === "black" ? "white" : "black";
}

export function ofSide<T>([black, white]: readonly [T, T], side: Side): T {
  return side === "black" ? black : white;
}

function colour(side: Side): Message[] {
  return [message(`side.${side}`)];
}

function hasEngine({ players }: Seating): boolean {
  return players.some((player) => player !== "human");
}

/** Two people have numbers under an opening rule, since they may swap their colours. */
export function nameOf(seating: Seating, side: Side): Message {
  const player = ofSide(seating.players, side);
  if (player !== "human") return playerName(player);
  if (hasEngine(seating)) return message("play.you");
  if (!seating.terms.opening) return message(`side.${side}`);
  return message("play.person", { number: side === seating.opener ? 1 : 2 });
}

/** The choices among `steps`, in words. */
export function tellSteps(seating: Seating, steps: OpeningStep[]): Message[] {
  return steps.flatMap(({ player, choice }) => {
    if (!choice) return [];
    const isPerson = ofSide(seating.players, player) === "human";
    const by = isPerson ? (hasEngine(seating) ? "you" : "other") : "engine";
    const who = { by, name: [nameOf(seating, player)], opponent: [nameOf(seating, other(player))] };
    const { kind, ...facts } = choice;
    const sides: Message["args"] =
      "side" in choice ? { side: colour(choice.side), rest: colour(other(choice.side)) } : {};
    return message(`step.${kind}`, { ...who, ...facts, ...sides });
  });
}

/** A person's last step in the opening, and whatever the engine has chosen since. */
export function latestSteps({ players, steps }: Pick<PlayView, "players" | "steps">): OpeningStep[] {
  const last = steps.findLastIndex(({ player }) => ofSide(players, player) === "human");
  return steps.slice(Math.max(0, last));
}

/** What the person whose turn it is has to do. */
export function taskOf(view: PlayView, { side, task }: Turn): Message {
  if (hasEngine(view)) return view.isInOpening ? task : message("play.yourMove");
  if (!view.isInOpening) return task;
  return message("task.for", { name: [nameOf(view, side)], task: [task] });
}

/** A point, or what a button says. */
export function actionName(action: string, { side, choices, isDeclaring }: Turn): Message {
  if (action === "swap") return message("choice.swap", { side: colour(other(side)) });
  if (action === "stay") return message("choice.stay", { side: colour(side) });
  if (action === "add") return message("choice.add");
  if (choices.includes(action) && !isDeclaring) return message("choice.offer", { count: Number(action) });
  return message("english", { text: action });
}
