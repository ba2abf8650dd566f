import {
  type AdviceView,
  Advising,
  type Command,
  type Message,
  type Progress,
  type Stage,
  Study,
  type StudyView,
  type Typed,
} from "../../generated/core";
import { translator } from "../locales/translator";
import { replaceStudy, study } from "./held";
import { lend } from "./slot";
import * as thinking from "./thinking";

/** The most often that progress without a new depth is told. */
const PROGRESS_SECONDS = 0.25;

/** Analysis waits this long, so that it does not hold up a user who walks quickly through the moves. */
const SETTLING_MS = 80;

type Listener = (ticket: number, progress: Progress | undefined, advice?: AdviceView) => void;

let listener: Listener | undefined;

/** One listener serves all jobs, since each would otherwise open a channel of its own. */
export function listen(onProgress: Listener): void {
  listener = onProgress;
}

export function resume(sgf: string, path: number[] | undefined): StudyView {
  return replaceStudy(Study.resume(sgf, path && Uint32Array.from(path)));
}

export function openTyped(typed: Typed): StudyView {
  return replaceStudy(Study.typed(typed));
}

export function run(...commands: Command[]): StudyView {
  for (const command of commands) study.value.run(command);
  return study.value.view();
}

export function sgf(): string {
  return study.value.sgf();
}

export function position(): Typed {
  return study.value.position();
}

/** The way to the position, without any variation or note. */
export function positionSgf(): string {
  return lend(Study.typed(position()), (bare) => bare.sgf());
}

export function svg(isNumbered: boolean): string {
  return study.value.svg(isNumbered);
}

export async function analyse(ticket: number, lines: number): Promise<void> {
  const answer = await thinking.think(() => study.value.analysis(lines), reporter(ticket), SETTLING_MS);
  answer?.free();
}

/** Advises under an opening rule without end. If the position is no stage of it, it returns why. */
export async function advise(ticket: number, stage: Stage): Promise<Message | undefined> {
  let advising: Advising;
  try {
    advising = study.value.advising(stage);
  } catch (refusal) {
    if (refusal instanceof Error) throw refusal;
    thinking.cancel();
    return refusal as Message;
  }
  try {
    const onProgress = reporter(ticket, () => advising.news());
    const answer = await thinking.think(() => advising.job(), onProgress, SETTLING_MS);
    if (answer) listener?.(ticket, undefined, Advising.last(answer));
    return undefined;
  } finally {
    advising.free();
  }
}

/** Looks for a win, or for the `defences` against one, and puts what it finds in the tree. */
export async function solve(ticket: number, defences: boolean, locale: string): Promise<Message | undefined> {
  const answer = await thinking.think(() => study.value.question(defences), reporter(ticket));
  return answer && study.value.addAnswer(answer, translator(locale));
}

export function view(): StudyView {
  return study.value.view();
}

function reporter(ticket: number, news?: () => AdviceView | undefined): (progress: Progress) => void {
  let told = 0;
  return (progress) => {
    if (progress.report || progress.isDone || progress.seconds > told + PROGRESS_SECONDS) {
      told = progress.seconds;
      listener?.(ticket, progress, news?.());
    }
  };
}
