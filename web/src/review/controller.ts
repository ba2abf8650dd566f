import { batch, computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { BoardView, Judgement, OwnPuzzle, ReviewView, Side } from "../../generated/core";
import { call, longCall } from "../app/core";
import { announce } from "../app/notices";
import { complainUnlessDead, Queue } from "../app/queue";
import { go } from "../app/route";
import { atMove, locale, message } from "../app/words";
import { showOwn } from "../puzzles/controller";
import { saveMistakes } from "../storage/progress";
import { type Kept, load, save, scratchId } from "../storage/records";
import { lookAt } from "../study/controller";

/** The entry that holds the game under review, so that a reload finds it. */
const ID = scratchId("review");

export type Line = "betterLine" | "punishment";

/** A second try at the move of this number, or a look at one of its lines. */
export interface Trial {
  number: number;
  stage: "toPlay" | "thinking" | "judged" | Line;
  verdict?: Judgement;
}

export const view = signal<ReviewView | undefined>(undefined);
export const board = signal<BoardView | undefined>(undefined);
/** How many moves the board shows. */
export const at = signal(0);
export const trial = signal<Trial | undefined>(undefined);
/** Whose mistakes are listed. */
export const side = signal<Side>("black");
/** How often the user has chosen a move. */
export const choices = signal(0);

/** The puzzles that each side's mistakes make, and whether they have joined the user's own. */
const puzzles = signal<Partial<Record<Side, { made: OwnPuzzle[]; areKept: boolean }>>>({});

export const current = computed(() =>
  view.value?.moves.find(({ number }) => number === (trial.value?.number ?? at.value)),
);
export const faults = computed(() => view.value?.moves.filter((move) => move.fault && move.side === side.value) ?? []);
export const practice = computed(() => {
  const { made = [], areKept = false } = puzzles.value[side.value] ?? {};
  return { count: made.length, areKept };
});

let game: Kept | undefined;
let isShown = false;

const queue = new Queue(async () => {
  if (game) await open(game);
});

/** Reviews the line that goes through the end of `path`. */
export function reviewGame(sgf: string, path: number[]): void {
  void queue.run(async () => {
    const heading = {
      title: null,
      players: [null, null] as [null, null],
      event: null,
      date: null,
      scoreLine: null,
      moves: 0,
    };
    await open(await save({ id: ID, kind: "scratch", revision: "", updated: 0, rule: "", heading, path }, sgf));
    go("review");
  });
}

export function enter(): void {
  isShown = true;
  void queue.run(async () => {
    if (!game) {
      const stored = await load(ID);
      if (!stored) return go("play");
      await open(stored);
    }
    const opened = game;
    const hear = proxy((next: ReviewView) => {
      if (game !== opened || view.value?.isDone) return;
      view.value = next;
      if (next.isDone) void queue.run(async () => (game === opened ? conclude(next) : undefined));
    });
    if (isShown) call((core) => core.review.work(hear)).catch((error: unknown) => complainUnlessDead(error, enter));
  });
}

export function leave(): void {
  isShown = false;
  if (trial.value?.stage === "thinking") goTo(trial.value.number);
}

export function goTo(moves: number): void {
  void queue.run(async () => {
    await show(moves, undefined);
    choices.value += 1;
    const move = current.value;
    if (move) announce(atMove(move), ...(move.fault ? [move.fault.reason] : []));
  });
}

export function step(moves: number): void {
  void queue.run(async () => goTo(at.value + moves));
}

/** The listed mistake before the present move, or after it. */
export function faultBeside(way: -1 | 1): Judgement | undefined {
  const here = current.value?.number ?? 0;
  const beyond = faults.value.filter(({ number }) => way * (number - here) > 0);
  return beyond.at(way < 0 ? -1 : 0);
}

export function goToFault(way: -1 | 1): void {
  const move = faultBeside(way);
  if (move) goTo(move.number);
}

export function chooseSide(chosen: Side): void {
  side.value = chosen;
}

export function isWorst({ number }: Judgement): boolean {
  return view.value?.sides.some(({ worst }) => worst === number) ?? false;
}

export function keepPuzzles(): void {
  void queue.run(() => keepPuzzlesOf(side.value));
}

export function practise(): void {
  showOwn(puzzles.value[side.value]?.made[0]?.key);
}

export function tryAgain(number: number): void {
  void queue.run(() => show(number - 1, { number, stage: "toPlay" }));
}

export function play(point: string): void {
  void queue.run(async () => {
    if (trial.value?.stage !== "toPlay") return;
    const { number } = trial.value;
    board.value = await call((core) => core.review.tryAgain(number, point));
    trial.value = { number, stage: "thinking" };
    const verdict = await call((core) => core.review.verdict());
    if (!verdict) return;
    trial.value = { number, stage: "judged", verdict };
    announce(verdict.fault ? message("review.stillWrong") : message("review.right"));
  });
}

/** Shows a line of the mistake of this number, or goes back from it. */
export function toggleLine(number: number, line: Line): void {
  void queue.run(async () => {
    if (trial.value?.stage === line) return show(number, undefined);
    const position = await call((core) => core.review[line](number));
    batch(() => {
      at.value = number;
      board.value = position;
      trial.value = { number, stage: line };
    });
    const words = current.value?.fault?.[line === "punishment" ? "punishment" : "advice"];
    if (words) announce(words);
  });
}

/** Opens the game on the analysis board, with the review in its comments. */
export function study(): void {
  void queue.run(async () => {
    const path = Array.from({ length: at.value }, (_, index) => game?.entry.path?.[index] ?? 0);
    lookAt(await longCall((core) => core.review.annotated(locale.value)), path);
  });
}

/** Turns to the user's side, or else to one that went wrong, and to its worst move unless the user has moved on. */
async function conclude({ sides, moveCount }: ReviewView): Promise<void> {
  const users = sides.filter(({ isUser }) => isUser);
  const [first] = (users.length > 0 ? users : [...sides]).sort((a, b) => (a.accuracy ?? 1) - (b.accuracy ?? 1));
  side.value = first?.side ?? "black";
  announce(message("review.found", { count: faults.value.length }));
  if (first?.worst && at.value === moveCount) goTo(first.worst);
  for (const one of sides) {
    const made = await call((core) => core.review.puzzles(one.side));
    puzzles.value = { ...puzzles.value, [one.side]: { made, areKept: false } };
    if (one.isUser) await keepPuzzlesOf(one.side);
  }
}

async function keepPuzzlesOf(own: Side): Promise<void> {
  const made = puzzles.value[own]?.made ?? [];
  await saveMistakes(new Map(made.map(({ key, sgf }) => [key, sgf])));
  puzzles.value = { ...puzzles.value, [own]: { made, areKept: true } };
}

async function open(next: Kept): Promise<void> {
  view.value = await longCall((core) => core.review.open(next.sgf, next.entry.path ?? []));
  game = next;
  puzzles.value = {};
  await show(view.value.moveCount, undefined);
}

async function show(wanted: number, next: Trial | undefined): Promise<void> {
  const moves = Math.max(0, Math.min(wanted, view.value?.moveCount ?? 0));
  const position = await call((core) => core.review.board(moves));
  batch(() => {
    at.value = moves;
    board.value = position;
    trial.value = next;
  });
}
