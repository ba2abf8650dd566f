// Games and studies. Whatever the browser refuses stays in memory, and is offered again once it takes something.

import { askToPersist, type Entry, read, refusals, type Writing, write } from "./database";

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

/** The games and studies, the latest first. Like every function that reads, it throws if they cannot be read. */
export async function list(): Promise<Entry[]> {
  return (await listWithBin()).filter(({ deleted }) => deleted === undefined);
}

export async function listWithBin(): Promise<Entry[]> {
  return withUnstored(await read((reading) => reading.objectStore("entries").getAll(), []));
}

/** The games and studies among `stored` and those that are only in memory, the latest first. */
export function withUnstored(stored: Entry[]): Entry[] {
  const entries = stored.filter(({ id }) => !refused.has(id));
  entries.push(...Array.from(refused.values(), ({ entry }) => entry));
  return entries.filter(({ kind }) => kind !== "scratch").sort((a, b) => b.updated - a.updated);
}

/** Nothing if it is not there, or is in the bin. */
export async function load(id: string): Promise<Kept | undefined> {
  const kept =
    refused.get(id) ??
    (await read(async (reading) => {
      const entry = await reading.objectStore("entries").get(id);
      const sgf = await reading.objectStore("records").get(id);
      return entry && sgf !== undefined ? { entry, sgf } : undefined;
    }, undefined));
  return kept?.entry.deleted === undefined ? kept : undefined;
}

/** Every game and study, those in the bin too. */
export function loadAll(): Promise<Kept[]> {
  return read(async (reading) => {
    const all: Kept[] = [];
    for (const entry of withUnstored(await reading.objectStore("entries").getAll())) {
      const sgf = refused.get(entry.id)?.sgf ?? (await reading.objectStore("records").get(entry.id));
      if (sgf !== undefined) all.push({ entry, sgf });
    }
    return all;
  }, unstored());
}

/** The games and studies that the browser has refused. */
export function unstored(): Kept[] {
  return Array.from(refused.values(), ({ entry, sgf }) => ({ entry, sgf })).filter(
    ({ entry }) => entry.kind !== "scratch",
  );
}

/** Whether another tab is known to have changed it. */
export async function isOutdated(entry: Entry): Promise<boolean> {
  const stored = await read((reading) => reading.objectStore("entries").get(entry.id), undefined).catch(() => {});
  if (!stored || stored.deleted !== undefined || refused.has(entry.id)) return false;
  return stored.revision !== entry.revision;
}

/**
 * Stores a record in place of the revision that `entry` names. If another tab has changed that meanwhile, both
 * are kept, and this one gets a new id.
 */
export function save(entry: Entry, sgf: string): Promise<Kept> {
  if (entry.kind !== "scratch") askToPersist();
  const saved = saving.then(async () => {
    const storedRevision = refused.get(entry.id)?.storedRevision ?? entry.revision;
    const kept = { entry: { ...entry, revision: newId(), updated: Date.now() }, sgf };
    const stored = await replace(kept, storedRevision);
    if (stored) {
      refused.delete(entry.id);
    } else {
      refused.set(entry.id, { ...kept, storedRevision });
      refusals.records.value = true;
    }
    return { kept: { entry: stored ?? kept.entry, sgf }, isStored: stored !== undefined };
  });
  saving = saved.then(({ isStored }) => (isStored ? offerAgain() : undefined));
  return saved.then(({ kept }) => kept);
}

/** Offers the browser what it has refused. */
export function saveUnstored(): Promise<void> {
  saving = saving.then(offerAgain);
  return saving;
}

async function offerAgain(): Promise<void> {
  for (const [id, waiting] of refused) {
    if (!(await replace(waiting, waiting.storedRevision))) return;
    refused.delete(id);
  }
  refusals.records.value = false;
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
  const isOld = ({ kind, updated }: Entry): boolean => kind === "scratch" && updated < Date.now() - SCRATCH_LIFE_MS;
  await removeAll(isOld).catch(() => {});
}

/** Notes what is no change to the record, such as where a study stands, unless another tab has changed it. */
export async function amend({ id, revision }: Entry, changes: Partial<Entry>): Promise<void> {
  await change(id, (stored) => (stored.revision === revision ? { ...stored, ...changes } : stored)).catch(() => {});
}

export function putInBin(id: string): Promise<void> {
  return change(id, (entry) => ({ ...entry, deleted: Date.now() }));
}

export function takeFromBin(id: string): Promise<void> {
  return change(id, ({ deleted: _, ...entry }) => entry);
}

export function emptyBin(): Promise<void> {
  return removeAll(({ deleted }) => deleted !== undefined);
}

/** Stores a record just as it is. */
export async function put(writing: Writing, { entry, sgf }: Kept): Promise<void> {
  await writing.objectStore("records").put(sgf, entry.id);
  await writing.objectStore("entries").put(entry);
}

async function change(id: string, changed: (entry: Entry) => Entry): Promise<void> {
  const waiting = refused.get(id);
  if (waiting) {
    waiting.entry = changed(waiting.entry);
    return;
  }
  await write(async (writing) => {
    const stored = await writing.objectStore("entries").get(id);
    if (stored) await writing.objectStore("entries").put(changed(stored));
  });
}

async function removeAll(isUnwanted: (entry: Entry) => boolean): Promise<void> {
  const unwanted = Array.from(refused.values(), ({ entry }) => entry).filter(isUnwanted);
  for (const { id } of unwanted) refused.delete(id);
  refusals.records.value = refused.size > 0;
  await write(async (writing) => {
    const stored = await writing.objectStore("entries").getAll();
    for (const { id } of [...unwanted, ...stored.filter(isUnwanted)]) {
      await writing.objectStore("entries").delete(id);
      await writing.objectStore("records").delete(id);
    }
  });
}

/** The entry as it has been stored, unless the browser refuses. */
function replace({ entry, sgf }: Kept, storedRevision: string): Promise<Entry | undefined> {
  return write(async (writing) => {
    const stored = await writing.objectStore("entries").get(entry.id);
    // A first try may have been stored, though its connection was lost.
    const isTaken = stored && stored.kind !== "scratch" && ![storedRevision, entry.revision].includes(stored.revision);
    const own = isTaken ? { ...entry, id: newId() } : entry;
    await put(writing, { entry: own, sgf });
    return own;
  }).catch(() => undefined);
}
