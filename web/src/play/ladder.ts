// The user's way up the levels.

import { batch, signal } from "@preact/signals";
import type { Scored, Terms } from "../../generated/core";
import { call } from "../app/core";
import { loadResults, saveResult } from "../storage/results";

/** The games that have counted, oldest first. */
const games = signal<Scored[]>([]);
/** The level that they suggest. */
export const suggested = signal<string | undefined>(undefined);

export function scoreAgainst(level: string): { won: number; played: number } {
  const played = games.value.filter((game) => game.level === level);
  return { won: played.filter(({ result }) => result === "win").length, played: played.length };
}

/** Other tabs and backups add results too. */
export async function refresh(): Promise<void> {
  const all = [...(await loadResults()).values()].sort((a, b) => a.updated - b.updated);
  const level = await call((core) => core.suggestedLevel(all));
  batch(() => {
    games.value = all;
    suggested.value = level;
  });
}

export async function count(game: string, scored: Scored): Promise<void> {
  await saveResult(game, { ...scored, updated: Date.now() });
  await refresh();
}

export function opponentOf({ players }: Terms): string {
  return players.find((player) => player !== "human") ?? "human";
}

/** The same terms against another opponent, with the user on the same side. */
export function against(terms: Terms, opponent: string): Terms {
  return { ...terms, players: terms.players[0] === "human" ? ["human", opponent] : [opponent, "human"] };
}
