// Games and studies. Whatever the browser refuses stays in memory, and is offered again once it takes something.

import { database, type Entry, isRefused } from "./database";

export interface Kept {
  entry: Entry;
  sgf: string;
}

const SCRATCH_LIFE_MS = 30 * 24 * 3600 * 1000;

const refused = new Map<string, Kept & { storedRevision: string }>();
/** Saves take turns, since each must know the revision that the last one has left. */
let saving: Promise<void> = Promise.resolve();

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

/** The games and studies, the latest first. */
export async function list(): Promise<Entry[]> {
  const stored = await orRefused(async () => (await database()).getAll("entries"));
  const entries = (stored ?? []).filter(({ id }) => !refused.has(id));
  entries.push(...Array.from(refused.values(), ({ entry }) => entry));
  return entries.filter(({ kind }) => kind !== "scratch").sort((a, b) => b.updated - a.updated);
}

export async function load(id: string): Promise<Kept | undefined> {
  if (refused.has(id)) return refused.get(id);
  return orRefused(async () => {
    const reading = (await database()).transaction(["entries", "records"]);
    const [entry, sgf] = await Promise.all([
      reading.objectStore("entries").get(id),
      reading.objectStore("records").get(id),
    ]);
    return entry && sgf !== undefined ? { entry, sgf } : undefined;
  });
}

/** Whether another tab has changed it. */
export async function isOutdated(entry: Entry): Promise<boolean> {
  const stored = await orRefused(async () => (await database()).get("entries", entry.id));
  return stored !== undefined && stored.revision !== entry.revision && !refused.has(entry.id);
}

/**
 * Stores a record in place of the revision that `entry` names. If another tab has changed that meanwhile, both
 * are kept, and this one gets a new id.
 */
export function save(entry: Entry, sgf: string): Promise<Kept> {
  const saved = saving.then(async () => {
    const storedRevision = refused.get(entry.id)?.storedRevision ?? entry.revision;
    const kept = { entry: { ...entry, revision: newId(), updated: Date.now() }, sgf };
    const stored = await orRefused(() => put(kept, storedRevision));
    if (stored) refused.delete(entry.id);
    else refused.set(entry.id, { ...kept, storedRevision });
    return { kept: { entry: stored ?? kept.entry, sgf }, isStored: stored !== undefined };
  });
  saving = saved.then(({ isStored }) => (isStored ? offerAgain() : undefined));
  return saved.then(({ kept }) => kept);
}

async function offerAgain(): Promise<void> {
  for (const [id, waiting] of refused) {
    if (!(await orRefused(() => put(waiting, waiting.storedRevision)))) return;
    refused.delete(id);
  }
  isRefused.value = false;
}

/** The id of this tab's own scratch of one kind. It outlasts a reload where the browser allows that. */
export function scratchId(kind: string): string {
  try {
    const tab = sessionStorage.getItem("fivefold.1.tab") ?? newId();
    sessionStorage.setItem("fivefold.1.tab", tab);
    return `${kind}-${tab}`;
  } catch {
    return kind;
  }
}

export async function removeOldScratches(): Promise<void> {
  const entries = await orRefused(async () => (await database()).getAll("entries"));
  for (const { id, kind, updated } of entries ?? []) {
    if (kind === "scratch" && updated < Date.now() - SCRATCH_LIFE_MS) await remove(id);
  }
}

/** Notes where a study stands, unless another tab has changed it. */
export async function savePath({ id, revision }: Entry, path: number[]): Promise<void> {
  await orRefused(async () => {
    const writing = (await database()).transaction("entries", "readwrite");
    const stored = await writing.store.get(id);
    await Promise.all([stored?.revision === revision && writing.store.put({ ...stored, path }), writing.done]);
  });
}

export async function remove(id: string): Promise<void> {
  refused.delete(id);
  await orRefused(async () => {
    const writing = (await database()).transaction(["entries", "records"], "readwrite");
    const stores = [writing.objectStore("entries"), writing.objectStore("records")];
    await Promise.all([...stores.map((store) => store.delete(id)), writing.done]);
  });
}

async function put({ entry, sgf }: Kept, storedRevision: string): Promise<Entry> {
  const writing = (await database()).transaction(["entries", "records"], "readwrite");
  const write = async (): Promise<Entry> => {
    const stored = await writing.objectStore("entries").get(entry.id);
    const isTaken = stored !== undefined && stored.kind !== "scratch" && stored.revision !== storedRevision;
    const own = isTaken ? { ...entry, id: newId() } : entry;
    await writing.objectStore("records").put(sgf, own.id);
    await writing.objectStore("entries").put(own);
    return own;
  };
  return (await Promise.all([write(), writing.done]))[0];
}

export async function orRefused<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    isRefused.value = true;
    return undefined;
  }
}
