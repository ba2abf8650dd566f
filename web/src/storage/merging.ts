// Adding a backup, or the games of a file, to what the browser keeps. Doing it again changes nothing.

import type { Backup } from "./backup";
import { askToPersist, type Progress, type Writing, write } from "./database";
import { putMemory } from "./progress";
import { type Kept, loadAll, newId, put } from "./records";

/** How many games and studies went where, and how many puzzles and drilled positions have changed. */
export interface Merged {
  added: number;
  known: number;
  /** Of two versions of one record, the older goes to the bin. */
  older: number;
  puzzles: number;
  drills: number;
}

export function restore({ records, puzzles, mistakes, results, drills }: Backup): Promise<Merged> {
  askToPersist();
  return write(async (writing) => {
    const merged: Merged = { added: 0, known: 0, older: 0, puzzles: 0, drills: 0 };
    for (const kept of records) await restoreRecord(writing, kept, merged);
    const changed = new Set<string>();
    for (const [key, progress] of puzzles) {
      if (!isFurther(progress, await writing.objectStore("puzzles").get(key))) continue;
      await writing.objectStore("puzzles").put(progress, key);
      changed.add(key);
    }
    for (const [key, mistake] of mistakes) {
      if (await writing.objectStore("mistakes").count(key)) continue;
      await writing.objectStore("mistakes").put(mistake, key);
      changed.add(key);
    }
    for (const [game, result] of results) {
      const own = await writing.objectStore("results").get(game);
      if (!own || result.updated < own.updated) await writing.objectStore("results").put(result, game);
    }
    for (const [key, memory] of drills) {
      if (await putMemory(writing, key, memory)) merged.drills += 1;
    }
    return { ...merged, puzzles: changed.size };
  });
}

/** Lists these in their order, but for those whose record is listed already. */
export async function addNew(records: Kept[]): Promise<Merged> {
  const copies = new Map<string, number>();
  for (const { entry, sgf } of await loadAll()) {
    const content = contentOf(sgf);
    if (entry.deleted === undefined) copies.set(content, (copies.get(content) ?? 0) + 1);
  }
  const fresh: Kept[] = [];
  const now = Date.now();
  for (const { entry, sgf } of records) {
    const content = contentOf(sgf);
    const left = copies.get(content) ?? 0;
    if (left > 0) copies.set(content, left - 1);
    else fresh.push({ entry: { ...entry, revision: newId(), updated: now - fresh.length }, sgf });
  }
  askToPersist();
  await write(async (writing) => {
    for (const kept of fresh) await put(writing, kept);
  });
  return { added: fresh.length, known: records.length - fresh.length, older: 0, puzzles: 0, drills: 0 };
}

async function restoreRecord(writing: Writing, kept: Kept, merged: Merged): Promise<void> {
  const { entry } = kept;
  const entries = writing.objectStore("entries");
  const own = await entries.get(entry.id);
  const isListed = entry.deleted === undefined;
  if (!own || (own.revision === entry.revision && isListed && own.deleted !== undefined)) {
    await put(writing, kept);
    if (isListed) merged.added += 1;
  } else if (own.revision === entry.revision || (await entries.count(forTheBin(kept).entry.id))) {
    if (isListed) merged.known += 1;
  } else if (isListed && (own.deleted !== undefined || own.updated < entry.updated)) {
    const sgf = (await writing.objectStore("records").get(own.id)) ?? "";
    await put(writing, forTheBin({ entry: own, sgf }));
    await put(writing, kept);
    merged.added += 1;
    merged.older += 1;
  } else {
    await put(writing, forTheBin(kept));
    merged.older += 1;
  }
}

/** A version of a record, under an id by which it is known the next time. */
function forTheBin({ entry, sgf }: Kept): Kept {
  return { entry: { ...entry, id: `${entry.id}-${entry.revision}`, deleted: entry.deleted ?? Date.now() }, sgf };
}

/** A puzzle that has been solved without help stays so. */
function isFurther(progress: Progress, own: Progress | undefined): boolean {
  if (!own) return true;
  return own.result !== "solved" && (progress.result === "solved" || progress.updated > own.updated);
}

/** A record without the release that has written it. */
function contentOf(sgf: string): string {
  return sgf.replace(/AP\[Fivefold:[^\]]*\]/, "");
}
