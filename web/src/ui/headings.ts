import type { Heading } from "../../generated/core";
import { named, t } from "../app/words";
import { LEVELS } from "./choices";

/** The core calls a game's players by their levels. */
export function playerName(name: string | null): string {
  if (name === null) return "?";
  return [...LEVELS, "human"].includes(name) ? named("player", name) : name;
}

export function titleOf({ title, players }: Heading): string {
  return title ?? (players.some(Boolean) ? players.map(playerName).join(" – ") : t("study.untitled"));
}

export function factsOf({ scoreLine, moves, event, date }: Heading): string {
  return [scoreLine, t("count.moves", { count: moves }), event, date].filter(Boolean).join(" · ");
}
