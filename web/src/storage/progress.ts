import { database, type PuzzleResult } from "./database";
import { orRefused } from "./records";

/** The result of each puzzle that has one, by its key. */
export async function loadResults(): Promise<Map<string, PuzzleResult>> {
  const results = new Map<string, PuzzleResult>();
  await orRefused(async () => {
    for await (const { key, value } of (await database()).transaction("puzzles").store) results.set(key, value);
  });
  return results;
}

export async function saveResult(key: string, result: PuzzleResult): Promise<void> {
  await orRefused(async () => (await database()).put("puzzles", result, key));
}
