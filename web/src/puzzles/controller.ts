import { batch, computed, signal } from "@preact/signals";
import type { AttemptView, BoardView, Message, PuzzleTask } from "../../generated/core";
import { call } from "../app/core";
import { announce } from "../app/notices";
import { preference } from "../app/preferences";
import { complainUnlessDead, Queue } from "../app/queue";
import { go } from "../app/route";
import { locale, message } from "../app/words";
import type { Progress } from "../storage/database";
import { loadPuzzles, removeMistake, saveProgress } from "../storage/progress";
import { lookAt } from "../study/controller";
import type { PuzzleSet } from "../worker/puzzles";
import { afterHelp, afterSolving, nextOf } from "./schedule";

export const set = preference<PuzzleSet>("puzzles", "freestyle");
/** 0 for all. */
export const grade = preference("grade", 0);
/** The key of the puzzle to come back to, in each set. */
const places = preference<Partial<Record<PuzzleSet, string>>>("places", {});

export const tasks = signal<PuzzleTask[]>([]);
export const results = signal(new Map<string, Progress>());
/** The records of the puzzles from the user's own games, the oldest first. */
export const own = signal<string[]>([]);
export const index = signal(-1);
export const view = signal<AttemptView | undefined>(undefined);
export const showsHint = signal(false);
/** The board with the solution, while that is shown. */
export const solution = signal<BoardView | undefined>(undefined);

/** The puzzles of the chosen grade, with their places in the set. The user's own have no grades. */
export const chosen = computed(() =>
  tasks.value
    .map((task, place) => ({ task, place }))
    .filter(({ task }) => set.value === "own" || [0, task.grade].includes(grade.value)),
);

/** What a wrong move fails to do. */
export const failure = computed(() =>
  message(tasks.value[index.value]?.isDefence ? "puzzle.noDefence" : "puzzle.failed"),
);

/** Whether this attempt has had a wrong move, a hint or the solution. */
let isHelped = false;
/** The user's moves that stand, from which a new worker takes up the attempt. */
let moves: string[] = [];
let attempts = 0;
/** The attempt that the engine is thinking in. */
let defendsIn: number | undefined;
let isShown = false;

const queue = new Queue(async () => {
  if (index.value < 0) return;
  view.value = await call(async ({ puzzles }) => {
    await puzzles.load(set.value, own.value);
    try {
      await puzzles.begin(index.value);
      let restored = await puzzles.defend();
      for (const point of moves) {
        await puzzles.play(point);
        restored = await puzzles.defend();
      }
      return restored;
    } catch {
      // The engine has defended in another way this time.
      moves = [];
      return puzzles.begin(index.value);
    }
  });
});

export function leave(): void {
  isShown = false;
}

export function enter(): void {
  isShown = true;
  void queue.run(async () => {
    const before = own.value;
    try {
      await readProgress();
    } catch (error) {
      complainUnlessDead(error, enter);
      // Without the results, a new one could replace a better one.
      if (index.value < 0) return;
    }
    if (index.value < 0 || (set.value === "own" && own.value.join() !== before.join())) await load(set.value);
    else if (view.value?.status === "thinking") void defend();
  });
}

/** Goes to the user's own puzzle of this `key`. */
export function showOwn(key: string | undefined): void {
  void queue.run(async () => {
    batch(() => {
      set.value = "own";
      places.value = { ...places.value, own: key };
      index.value = -1;
    });
    go("puzzles");
  });
}

/** Takes the present puzzle out of the user's own. */
export function remove(): void {
  void queue.run(async () => {
    const key = currentKey();
    if (key === undefined || set.value !== "own") return;
    remember(placeAfter(key));
    await removeMistake(key);
    await readProgress();
    await load("own");
  });
}

export function chooseSet(name: PuzzleSet): void {
  void queue.run(() => load(name));
}

export function chooseGrade(number: number): void {
  grade.value = number;
  void queue.run(() => begin(placeAfter(undefined)));
}

export function choose(place: number): void {
  void queue.run(() => begin(place));
}

export function next(): void {
  void queue.run(async () => view.value && begin(placeAfter(currentKey())));
}

export function play(point: string): void {
  void queue.run(async () => {
    if (view.value?.status !== "toPlay") return;
    const played = await call((core) => core.puzzles.play(point));
    moves.push(point);
    await show(played);
    if (played.status === "thinking") void defend();
  });
}

/** Takes back a wrong move, or else starts again. */
export function retry(): void {
  void queue.run(async () => {
    if (!view.value) return;
    if (view.value.status !== "failed" || solution.value) return begin(index.value);
    moves.pop();
    return show(await call((core) => core.puzzles.retry()));
  });
}

export function hint(): void {
  const point = view.value?.status === "toPlay" && view.value.hint;
  if (!point) return;
  void noteHelp();
  showsHint.value = true;
  announce(message("play.hintIs", { action: point }));
}

export function showSolution(): void {
  void queue.run(async () => {
    if (!view.value) return;
    await noteHelp();
    solution.value = await call((core) => core.puzzles.solution());
    announce(lineOn(solution.value));
  });
}

export function study(): void {
  void queue.run(async () => {
    await noteHelp();
    lookAt(await call((core) => core.puzzles.sgf(locale.value)), []);
  });
}

async function readProgress(): Promise<void> {
  const { puzzles, mistakes } = await loadPuzzles();
  results.value = puzzles;
  own.value = [...mistakes.values()].sort((a, b) => a.updated - b.updated).map(({ sgf }) => sgf);
}

async function load(name: PuzzleSet): Promise<void> {
  const loaded = await call((core) => core.puzzles.load(name, own.value));
  batch(() => {
    tasks.value = loaded;
    set.value = name;
    index.value = -1;
    view.value = undefined;
    solution.value = undefined;
  });
  if (loaded.length === 0) return;
  const remembered = chosen.value.find(({ task }) => task.key === places.value[name]);
  await begin(remembered?.place ?? placeAfter(undefined));
}

function currentKey(): string | undefined {
  return tasks.value[index.value]?.key;
}

/** The place of the puzzle to set after the one of this `key`, among those of the chosen grade. */
function placeAfter(key: string | undefined): number {
  const keys = chosen.value.map(({ task }) => task.key);
  const next = nextOf(keys, key, results.value, Date.now());
  return chosen.value.find(({ task }) => task.key === next)?.place ?? 0;
}

function remember(place: number): void {
  places.value = { ...places.value, [set.value]: tasks.value[place]?.key };
}

/** Help is stored at once, so that a reload does not make it forgotten. A look after solving is none. */
async function noteHelp(): Promise<void> {
  if (view.value?.status === "solved") return;
  isHelped = true;
  await note((progress) => afterHelp(progress, Date.now()));
}

async function note(change: (progress: Progress | undefined) => Progress): Promise<void> {
  const key = currentKey();
  if (key === undefined) return;
  const progress = change(results.value.get(key));
  results.value = new Map(results.value).set(key, progress);
  await saveProgress(key, progress);
}

async function begin(place: number): Promise<void> {
  const begun = await call((core) => core.puzzles.begin(place));
  isHelped &&= place === index.value;
  moves = [];
  attempts += 1;
  index.value = place;
  remember(place);
  await show(begun);
  const task = tasks.value[place];
  if (task) announce(message("puzzle.number", { number: place + 1 }), task.task);
  if (begun.status === "thinking") void defend();
}

async function defend(): Promise<void> {
  const attempt = attempts;
  if (!isShown || defendsIn === attempt) return;
  defendsIn = attempt;
  try {
    const answered = await call((core) => core.puzzles.defend()).finally(() => {
      if (defendsIn === attempt) defendsIn = undefined;
    });
    await queue.run(async () => {
      if (attempt !== attempts) return;
      // Another screen's late work may have taken the engine.
      if (answered.status !== "thinking") await show(answered);
      else if (isShown) void defend();
    });
  } catch (error) {
    complainUnlessDead(error, () => void defend());
  }
}

async function show(next: AttemptView): Promise<void> {
  if (next.status === "failed") await noteHelp();
  if (next.status === "solved") {
    await note((progress) => afterSolving(progress, isHelped, Date.now()));
    remember(placeAfter(currentKey()));
  }
  batch(() => {
    view.value = next;
    showsHint.value = false;
    solution.value = undefined;
  });
  const last = next.board.stones.find(({ point }) => point === next.board.last);
  if (next.status === "solved") announce(message("puzzle.solved"));
  else if (next.status === "failed") announce(failure.value, lineOn(next.board));
  else if (last?.side) announce(message("event.played", { side: [message(`side.${last.side}`)], point: last.point }));
}

/** The numbered stones in their order. */
function lineOn({ stones }: BoardView): Message {
  const line = stones.filter(({ number }) => number).sort((a, b) => Number(a.number) - Number(b.number));
  return message("english", { text: line.map(({ point }) => point).join(", ") });
}
