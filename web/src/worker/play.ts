import { type Answer, type Lesson, Play, type PlayView, type Terms } from "../../generated/core";
import { Slot } from "./slot";
import { Stopwatch } from "./stopwatch";
import * as thinking from "./thinking";

export interface PlayState {
  view: PlayView;
  sgf: string;
  isClockRunning: boolean;
}

const play = new Slot<Play>();
let watch = new Stopwatch();
let hasBegun = false;
/** The engine's move, until it is made or the game changes. */
let reply: Answer | undefined;

/** The clocks of a new game start with its first move. */
export function open(terms: Terms, sgf: string | undefined): PlayState {
  play.value = new Play(terms, sgf);
  watch = new Stopwatch();
  hasBegun = sgf !== undefined;
  watch.run(hasBegun);
  return changed();
}

export function leave(): void {
  watch.run(false);
}

export function resume(): PlayState {
  watch.run(hasBegun);
  return state();
}

export function act(action: string): PlayState {
  play.value.act(action, watch.ms);
  hasBegun = true;
  watch.run(true);
  return changed();
}

export function withdraw(point: string): PlayState {
  play.value.withdraw(point, watch.ms);
  return changed();
}

export function undo(): PlayState {
  play.value.undo(watch.ms);
  return changed();
}

export function resign(): PlayState {
  play.value.resign(watch.ms);
  return changed();
}

/** Thinks about the engine's move, and says whether there is one to `accept`. */
export async function think(): Promise<boolean> {
  // The engine's download is on nobody's clock.
  watch.run(false);
  const answer = await thinking.think(() => {
    hasBegun = true;
    watch.run(true);
    return play.value.job(watch.ms);
  });
  reply = answer;
  return answer !== undefined;
}

export function accept(): PlayState {
  const answer = reply;
  reply = undefined;
  if (answer) play.value.accept(answer, watch.ms);
  return state();
}

export async function hint(): Promise<string | undefined> {
  const answer = await thinking.think(() => play.value.hintJob(watch.ms));
  return answer && Play.advice(answer);
}

export function explain(point?: string): Lesson | undefined {
  return play.value.explain(point);
}

export function danger(point: string): Lesson | undefined {
  return play.value.danger(point);
}

export function state(): PlayState {
  return { view: play.value.view(watch.ms), sgf: play.value.sgf(), isClockRunning: watch.isRunning };
}

function changed(): PlayState {
  thinking.cancel();
  reply?.free();
  reply = undefined;
  return state();
}
