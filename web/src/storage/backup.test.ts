import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { type Command, initSync, Play, Study, type Terms } from "../../generated/core";
import { type Backup, isBackup, linesOf, parseBackup } from "./backup";
import { type Entry, PUZZLE_RESULTS } from "./database";
import type { Kept } from "./records";

initSync({ module: readFileSync("generated/core_bg.wasm") });

const TEXTS = ["250ms", "a ] b \\ c", 'line\n"two"\u2028', "直指 Прямой 😀", "\n(;FF[4]", "<b>", '{"format":1}'];

/** A browser that has nothing. */
async function newBrowser() {
  vi.resetModules();
  vi.stubGlobal("indexedDB", new IDBFactory());
  const modules = {
    ...(await import("./records")),
    ...(await import("./progress")),
    ...(await import("./merging")),
    ...(await import("./results")),
  };
  const contents = async (): Promise<Backup> => ({
    made: 1,
    records: await modules.loadAll(),
    results: await modules.loadResults(),
    ...(await modules.loadPuzzles()),
  });
  return { ...modules, contents, file: async () => linesOf(await contents()).join("") };
}

class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  below(count: number): number {
    this.#state = (this.#state * 48271) % 0x7fffffff;
    return this.#state % count;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  point(): string {
    return `${this.pick([..."abcdefghijklmno"])}${1 + this.below(15)}`;
  }
}

/** The core refuses some random moves, and the others stand. */
function tryTo(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error instanceof Error) throw error;
  }
}

function randomGame(dice: Dice, id: string): Kept {
  const terms: Terms = {
    rule: dice.pick(["freestyle", "renju", "caro"]),
    width: 15,
    height: 15,
    opening: dice.pick([null, "swap2", "soosyrv-8"]),
    players: ["human", dice.pick(["human", "club", "max"])],
    minutes: dice.below(3),
    incrementSeconds: dice.below(5),
    thinkSeconds: 1,
  };
  const play = new Play(terms);
  let now = 0;
  for (let count = dice.below(25); count > 0; count -= 1) {
    now += dice.below(900);
    const turn = play.view(now).turn;
    if (turn) tryTo(() => play.act(dice.pick([...turn.choices, ...(turn.points ?? [dice.point()])]), now));
  }
  const { players, scoreLine, board } = play.view(now);
  const heading = { title: null, players, event: null, date: null, scoreLine, moves: board.stones.length };
  // A field of a later release travels too.
  const entry = { id, kind: "game", revision: "", updated: 0, rule: terms.rule, heading, terms, later: [now] } as const;
  return { entry, sgf: play.sgf() };
}

function randomStudy(dice: Dice, id: string): Kept {
  const study = Study.typed({ rule: dice.pick(["standard", "renju"]), size: "15", setup: "", moves: "" });
  for (let count = dice.below(40); count > 0; count -= 1) {
    const commands: Command[] = [
      { do: "play", point: dice.point() },
      { do: "play", point: dice.point() },
      { do: "back" },
      { do: "comment", text: dice.pick(TEXTS) },
      { do: "label", point: dice.point(), text: "A" },
      { do: "detail", name: dice.pick(["GN", "PB", "DT"]), value: dice.pick(TEXTS) },
    ];
    tryTo(() => study.run(dice.pick(commands)));
  }
  const { board, heading, path } = study.view();
  const encoding = dice.pick([undefined, "gbk"]);
  const entry: Entry = { id, kind: "study", revision: "", updated: 0, rule: board.rule, heading, path, encoding };
  return { entry, sgf: study.sgf() };
}

test.each([1, 2, 3, 4, 5])("random work of seed %i is equal after two restores into an empty browser", async (seed) => {
  const dice = new Dice(7919 * seed);
  const old = await newBrowser();
  for (let count = 0; count < 20; count += 1) {
    const { entry, sgf } = dice.pick([randomGame, randomStudy])(dice, old.newId());
    await old.save(entry, sgf);
    if (dice.below(6) === 0) await old.putInBin(entry.id);
    await old.saveProgress(`renju X${dice.point()}`, { result: dice.pick(PUZZLE_RESULTS), updated: dice.below(1e9) });
    const result = dice.pick(["win", "draw", "loss"] as const);
    if (entry.terms) await old.saveResult(entry.id, { level: String(1 + dice.below(20)), result, updated: count });
    if (dice.below(3) === 0) await old.saveMistakes(new Map([[`renju O${dice.point()}`, sgf]]));
    const memory = {
      updated: dice.below(1e9),
      due: dice.below(2e9),
      stability: 3.1262,
      difficulty: 5.3,
      missed: false,
    };
    await old.saveMemories([[`renju 15x15 h8//white ${dice.point()}`, memory]]);
  }
  const before = await old.contents();
  expect(before.results.size).toBeGreaterThan(0);
  const listed = (await old.list()).length;
  const file = await old.file();
  expect(isBackup(file) && before.records.length).toBe(20);

  const empty = await newBrowser();
  for (const [added, known] of [
    [listed, 0],
    [0, listed],
  ]) {
    const { backup, damaged } = parseBackup(file);
    expect({ damaged, ...(await empty.restore(backup)) }).toMatchObject({ damaged: 0, added, known, older: 0 });
    expect(await empty.contents()).toEqual(before);
  }
});

test("a damaged line costs only itself, and a file that is cut short is noticed", async () => {
  const dice = new Dice(1);
  const old = await newBrowser();
  for (const id of ["a", "b", "c", "d"]) await old.save(randomStudy(dice, id).entry, id);
  const lines = linesOf(await old.contents());
  const read = (text: string): number[] => [parseBackup(text).backup.records.length, parseBackup(text).damaged];
  expect(read(lines.with(2, `${lines[2]?.slice(0, 50)}\n`).join(""))).toEqual([3, 1]);
  expect(read(lines.join("").replace('"players":[', '"players":[7,'))).toEqual([3, 1]);
  expect(read(lines.slice(0, 3).join(""))).toEqual([2, 2]);
  expect(read(lines.join("").replaceAll("\n", "\r"))).toEqual([4, 0]);
  expect(read(lines.join("").replace("\n", ""))).toEqual([3, 1]);
  expect(() => read(lines.join("").replace('"version":1', '"version":2'))).toThrow();
});

test("of two versions of a study the newer is listed, and the older is in the bin, once", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const first = await newBrowser();
  const { entry } = await first.save(randomStudy(new Dice(1), "a").entry, "older");
  const older = await first.contents();
  vi.advanceTimersByTime(1000);
  await first.save(entry, "newer");
  const newer = await first.contents();
  for (const backups of [
    [older, newer, older, newer],
    [newer, older, newer, older],
  ]) {
    const browser = await newBrowser();
    for (const backup of backups) await browser.restore(backup);
    expect((await browser.loadAll()).map(({ entry, sgf }) => [sgf, "deleted" in entry])).toEqual([
      ["newer", false],
      ["older", true],
    ]);
  }
  vi.useRealTimers();
});

test("a restore brings back what was deleted, and never takes a solved puzzle away", async () => {
  const browser = await newBrowser();
  await browser.save(randomStudy(new Dice(1), "a").entry, "study");
  await browser.saveProgress("key", { result: "failed", updated: 9 });
  const backup = await browser.contents();
  await browser.putInBin("a");
  await browser.saveProgress("key", { result: "solved", updated: 5 });
  expect(await browser.restore(backup)).toEqual({ added: 1, known: 0, older: 0, puzzles: 0, drills: 0 });
  expect((await browser.load("a"))?.sgf).toBe("study");
});

test("a restore never sets a drill back, and leaves out a memory that the core could not read", async () => {
  const browser = await newBrowser();
  const memory = (updated: number) => ({ updated, due: 9, stability: 1, difficulty: 5, missed: true });
  await browser.saveMemories([["key", memory(1)]]);
  const file = await browser.file();
  await browser.saveMemories([["key", memory(2)]]);
  expect(await browser.restore(parseBackup(file).backup)).toMatchObject({ drills: 0 });
  expect((await browser.loadPuzzles()).drills.get("key")).toEqual(memory(2));
  expect(parseBackup(file.replace('"due":9', '"due":-0.5')).damaged).toBe(1);
});

test("the games of a file are added once, whichever release has written them", async () => {
  const browser = await newBrowser();
  const file = (release: string): Kept[] =>
    ["hh", "hh", "ii"].map((point) => ({
      entry: randomStudy(new Dice(1), browser.newId()).entry,
      sgf: `(;AP[Fivefold:${release}];B[${point}])`,
    }));
  expect(await browser.addNew(file("0.3.0"))).toMatchObject({ added: 3, known: 0 });
  expect(await browser.addNew(file("0.4.0"))).toMatchObject({ added: 0, known: 3 });
});
