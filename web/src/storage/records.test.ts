import "fake-indexeddb/auto";
import { expect, test, vi } from "vitest";
import { type Entry, isRefused } from "./database";
import { amend, isOutdated, list, load, newId, save } from "./records";

function fresh(kind: Entry["kind"] = "study"): Entry {
  const heading: Entry["heading"] = {
    title: null,
    players: [null, null],
    event: null,
    date: null,
    scoreLine: null,
    moves: 0,
  };
  return { id: newId(), kind, revision: "", updated: 0, rule: "renju", heading };
}

test("of two changes to one revision both are kept", async () => {
  const { entry } = await save(fresh(), "start");
  const first = await save(entry, "first");
  expect(await isOutdated(entry)).toBe(true);
  await amend(entry, { path: [7] });
  const second = await save(entry, "second");
  expect(second.entry.id).not.toBe(entry.id);
  expect([await load(entry.id), await load(second.entry.id)]).toEqual([first, second]);
});

test("a scratch is replaced, and not listed", async () => {
  const scratch = fresh("scratch");
  await save(scratch, "one");
  await save(scratch, "two");
  expect((await load(scratch.id))?.sgf).toBe("two");
  expect((await list()).map(({ id }) => id)).not.toContain(scratch.id);
});

test("what was refused is listed, and is stored with the next change once there is room", async () => {
  const { entry } = await save(fresh(), "stored");
  const full = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("full", "QuotaExceededError");
  });
  const refused = await save((await save(entry, "refused")).entry, "refused again");
  expect(isRefused.value).toBe(true);
  expect(await list()).toContainEqual(refused.entry);
  full.mockRestore();
  await save(fresh(), "another");
  await vi.waitFor(() => expect(isRefused.value).toBe(false));
  expect(await load(entry.id)).toEqual(refused);
});

test("saves that overlap make no copies", async () => {
  const before = (await list()).length;
  await Promise.all([save(fresh(), "one"), save(fresh(), "two"), save(fresh(), "three")]);
  expect(await list()).toHaveLength(before + 3);
});

test("what cannot be read is not taken for missing", async () => {
  const kept = await save(fresh(), "stored");
  const lost = vi.spyOn(IDBDatabase.prototype, "transaction").mockImplementation(() => {
    throw new DOMException("lost", "UnknownError");
  });
  await expect(load(kept.entry.id)).rejects.toMatchObject({ key: "notice.unreadable" });
  lost.mockRestore();
  expect([await load(kept.entry.id), isRefused.value]).toEqual([kept, false]);
});
