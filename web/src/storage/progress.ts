// Each puzzle's result, and the puzzles from the user's own games. What the browser refuses stays in memory.

import { askToPersist, type Mistake, type Progress, read, refusals, write } from "./database";

/** Both are by the puzzle's key. */
export interface PuzzleData {
  puzzles: Map<string, Progress>;
  mistakes: Map<string, Mistake>;
}

export const unstoredPuzzles: PuzzleData = { puzzles: new Map(), mistakes: new Map() };

export async function loadPuzzles(): Promise<PuzzleData> {
  const all: PuzzleData = { puzzles: new Map(), mistakes: new Map() };
  await read(async (reading) => {
    for await (const { key, value } of reading.objectStore("puzzles")) all.puzzles.set(key, value);
    for await (const { key, value } of reading.objectStore("mistakes")) all.mistakes.set(key, value);
  }, undefined);
  return {
    puzzles: new Map([...all.puzzles, ...unstoredPuzzles.puzzles]),
    mistakes: new Map([...all.mistakes, ...unstoredPuzzles.mistakes]),
  };
}

export function saveProgress(key: string, progress: Progress): Promise<void> {
  unstoredPuzzles.puzzles.set(key, progress);
  return saveUnstoredPuzzles();
}

/** One that is there already stays as it is. */
export function saveMistakes(sgfs: Map<string, string>): Promise<void> {
  // The times keep them in their order.
  let updated = Date.now() - sgfs.size;
  for (const [key, sgf] of sgfs) {
    updated += 1;
    unstoredPuzzles.mistakes.set(key, { sgf, updated });
  }
  return saveUnstoredPuzzles();
}

export async function saveUnstoredPuzzles(): Promise<void> {
  const puzzles = [...unstoredPuzzles.puzzles];
  const mistakes = [...unstoredPuzzles.mistakes];
  if (puzzles.length + mistakes.length === 0) return;
  askToPersist();
  try {
    await write(async (writing) => {
      for (const [key, progress] of puzzles) await writing.objectStore("puzzles").put(progress, key);
      for (const [key, mistake] of mistakes) {
        if (!(await writing.objectStore("mistakes").count(key)))
          await writing.objectStore("mistakes").put(mistake, key);
      }
    });
  } catch {
    refusals.puzzles.value = true;
    return;
  }
  for (const [key, progress] of puzzles) {
    if (unstoredPuzzles.puzzles.get(key) === progress) unstoredPuzzles.puzzles.delete(key);
  }
  for (const [key] of mistakes) unstoredPuzzles.mistakes.delete(key);
  refusals.puzzles.value = false;
}

export async function removeMistake(key: string): Promise<void> {
  if (unstoredPuzzles.mistakes.delete(key)) return;
  await write(async (writing) => {
    await writing.objectStore("mistakes").delete(key);
    await writing.objectStore("puzzles").delete(key);
  });
}
