// Each puzzle's result, the puzzles from the user's own games, and what drills have taught. What the browser refuses
// stays in memory.

import {
  askToPersist,
  type Memory,
  type Mistake,
  type Progress,
  read,
  refusals,
  type Writing,
  write,
} from "./database";

/** Each is by the key that the core gives the puzzle or the move. */
export interface PuzzleData {
  puzzles: Map<string, Progress>;
  mistakes: Map<string, Mistake>;
  drills: Map<string, Memory>;
}

export const unstoredPuzzles: PuzzleData = { puzzles: new Map(), mistakes: new Map(), drills: new Map() };

export async function loadPuzzles(): Promise<PuzzleData> {
  const all: PuzzleData = { puzzles: new Map(), mistakes: new Map(), drills: new Map() };
  await read(async (reading) => {
    for await (const { key, value } of reading.objectStore("puzzles")) all.puzzles.set(key, value);
    for await (const { key, value } of reading.objectStore("mistakes")) all.mistakes.set(key, value);
    // A cursor takes a turn of the event loop for each, and there may be thousands.
    const drills = reading.objectStore("drills");
    const [keys, memories] = await Promise.all([drills.getAllKeys(), drills.getAll()]);
    all.drills = new Map(memories.map((memory, index) => [String(keys[index]), memory]));
  }, undefined);
  return {
    puzzles: new Map([...all.puzzles, ...unstoredPuzzles.puzzles]),
    mistakes: new Map([...all.mistakes, ...unstoredPuzzles.mistakes]),
    drills: new Map([...all.drills, ...unstoredPuzzles.drills]),
  };
}

export function saveProgress(key: string, progress: Progress): Promise<void> {
  unstoredPuzzles.puzzles.set(key, progress);
  return saveUnstoredPuzzles();
}

export function saveMemories(memories: [string, Memory][]): Promise<void> {
  for (const [key, memory] of memories) unstoredPuzzles.drills.set(key, memory);
  return saveUnstoredPuzzles();
}

/** Stores a memory unless a later one is there, and returns whether it has. */
export async function putMemory(writing: Writing, key: string, memory: Memory): Promise<boolean> {
  const own = await writing.objectStore("drills").get(key);
  if (own && own.updated >= memory.updated) return false;
  await writing.objectStore("drills").put(memory, key);
  return true;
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
  const drills = [...unstoredPuzzles.drills];
  if (puzzles.length + mistakes.length + drills.length === 0) return;
  askToPersist();
  try {
    await write(async (writing) => {
      for (const [key, progress] of puzzles) await writing.objectStore("puzzles").put(progress, key);
      for (const [key, memory] of drills) await putMemory(writing, key, memory);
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
  for (const [key, memory] of drills) {
    if (unstoredPuzzles.drills.get(key) === memory) unstoredPuzzles.drills.delete(key);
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
