import type { Heading } from "../../generated/core";
import { playerName, say, t } from "../app/words";
import { LEVELS, NAMED_LEVELS } from "./choices";

/** The core calls a game's players `human` and by their levels. In other records a number is somebody's name. */
export function namesOf(players: Heading["players"]): Heading["players"] {
  const known = ["human", ...NAMED_LEVELS, ...(players.includes("human") ? LEVELS : [])];
  const nameOf = (name: string | null) => (name !== null && known.includes(name) ? say(playerName(name)) : name);
  return [nameOf(players[0]), nameOf(players[1])];
}

export function titleOf({ title, players }: Heading): string {
  const names = namesOf(players).map((name) => name ?? "?");
  return title ?? (players.some(Boolean) ? names.join(" – ") : t("study.untitled"));
}

export function factsOf({ scoreLine, moves, event, date }: Heading): string {
  return [scoreLine, t("count.moves", { count: moves }), event, date].filter(Boolean).join(" · ");
}
