import { batch, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { BoardView, Judgement, ReviewView } from "../../generated/core";
import { call, longCall } from "../app/core";
import { announce } from "../app/notices";
import { complainUnlessDead, Queue } from "../app/queue";
import { go } from "../app/route";
import { atMove, locale, message } from "../app/words";
import { type Kept, load, save, scratchId } from "../storage/records";
import { lookAt } from "../study/controller";

/** The entry that holds the game under review, so that a reload finds it. */
const ID = scratchId("review");

/** A second try at the move of this number. */
export interface Trial {
  number: number;
  stage: "toPlay" | "thinking" | "judged" | "shown";
  verdict?: Judgement;
}

export const view = signal<ReviewView | undefined>(undefined);
export const board = signal<BoardView | undefined>(undefined);
/** How many moves the board shows. */
export const at = signal(0);
export const trial = signal<Trial | undefined>(undefined);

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
      if (game === opened) view.value = next;
      if (next.isDone) announce(message("review.found", { count: next.moves.filter(({ fault }) => fault).length }));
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
    const move = view.value?.moves.find(({ number }) => number === at.value);
    if (move) announce(atMove(move), ...(move.fault ? [move.fault] : []));
  });
}

export function step(moves: number): void {
  void queue.run(async () => goTo(at.value + moves));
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

export function showBetter(number: number): void {
  void queue.run(async () => {
    board.value = await call((core) => core.review.betterLine(number));
    trial.value = { number, stage: "shown" };
    const first = board.value.stones.find((stone) => stone.number === 1);
    if (first) announce(message("review.better", { point: first.point }));
  });
}

/** Opens the game on the analysis board, with the review in its comments. */
export function study(): void {
  void queue.run(async () => {
    const path = Array.from({ length: at.value }, (_, index) => game?.entry.path?.[index] ?? 0);
    lookAt(await longCall((core) => core.review.annotated(locale.value)), path);
  });
}

async function open(next: Kept): Promise<void> {
  view.value = await longCall((core) => core.review.open(next.sgf, next.entry.path ?? []));
  game = next;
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
