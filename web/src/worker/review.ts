import {
  type BoardView,
  type Judgement,
  type OwnPuzzle,
  Review,
  type ReviewView,
  type Side,
} from "../../generated/core";
import { translator } from "../locales/translator";
import { Slot } from "./slot";
import * as thinking from "./thinking";

const review = new Slot<Review>();

export function open(sgf: string, path: number[]): ReviewView {
  thinking.cancel();
  review.value = new Review(sgf, Uint32Array.from(path));
  return review.value.view();
}

/** Judges the moves that are left. */
export async function work(onProgress: (view: ReviewView) => void): Promise<void> {
  await thinking.serve(review.value, () => onProgress(review.value.view()));
}

export function board(moves: number): BoardView {
  return review.value.board(moves);
}

export function betterLine(number: number): BoardView {
  return review.value.betterLine(number);
}

export function punishment(number: number): BoardView {
  return review.value.punishment(number);
}

export function puzzles(side: Side): OwnPuzzle[] {
  return review.value.puzzles(side);
}

export function tryAgain(number: number, point: string): BoardView {
  return review.value.tryAgain(number, point);
}

export async function verdict(): Promise<Judgement | undefined> {
  await thinking.serve(review.value);
  return review.value.verdict();
}

export function annotated(locale: string): string {
  return review.value.annotated(translator(locale));
}
