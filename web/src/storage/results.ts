// The user's results against the engine. They outlast the games, and what the browser refuses stays in memory.

import { askToPersist, type GameResult, read, refusals, write } from "./database";

/** By the id of their game. */
export type Results = Map<string, GameResult>;

export const unstoredResults: Results = new Map();

export async function loadResults(): Promise<Results> {
  const all = new Map(unstoredResults);
  await read(async (reading) => {
    for await (const { key, value } of reading.objectStore("results")) all.set(key, value);
  }, undefined);
  return all;
}

/** A game counts with its first result, whatever is taken back after that. */
export async function saveResult(game: string, result: GameResult): Promise<void> {
  if (!unstoredResults.has(game)) unstoredResults.set(game, result);
  await saveUnstoredResults();
}

export async function saveUnstoredResults(): Promise<void> {
  const waiting = [...unstoredResults];
  if (waiting.length === 0) return;
  askToPersist();
  try {
    await write(async (writing) => {
      const store = writing.objectStore("results");
      for (const [game, result] of waiting) if (!(await store.count(game))) await store.put(result, game);
    });
  } catch {
    refusals.results.value = true;
    return;
  }
  for (const [game] of waiting) unstoredResults.delete(game);
  refusals.results.value = false;
}
