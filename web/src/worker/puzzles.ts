import { type AttemptView, type BoardView, type PuzzleAttempt, Puzzles, type PuzzleTask } from "../../generated/core";
import freestyle from "../../puzzles/freestyle.sgf?packed";
import renju from "../../puzzles/renju.sgf?packed";
import { translator } from "../locales/translator";
import { download } from "./download";
import { Slot } from "./slot";
import * as thinking from "./thinking";

const SETS = { freestyle, renju };
export type PuzzleSet = keyof typeof SETS | "own";

const puzzles = new Slot<Puzzles>();
const attempt = new Slot<PuzzleAttempt>();

/** The user's own set is these `records`. */
export async function load(set: PuzzleSet, records: string[]): Promise<PuzzleTask[]> {
  if (set === "own" && records.length === 0) return [];
  puzzles.value = new Puzzles(set === "own" ? new TextEncoder().encode(records.join("")) : await download(SETS[set]));
  return puzzles.value.tasks();
}

export function begin(index: number): AttemptView {
  thinking.cancel();
  attempt.value = puzzles.value.attempt(index);
  return attempt.value.view();
}

export function play(point: string): AttemptView {
  attempt.value.play(point);
  return attempt.value.view();
}

/** Judges the last move and answers it, or at the start checks the solution. */
export async function defend(): Promise<AttemptView> {
  await thinking.serve(attempt.value);
  return attempt.value.view();
}

export function retry(): AttemptView {
  attempt.value.retry();
  return attempt.value.view();
}

export function solution(): BoardView {
  return attempt.value.solution();
}

export function sgf(locale: string): string {
  return attempt.value.sgf(translator(locale));
}
