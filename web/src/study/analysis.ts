// What the engine does on the analysis board: endless analysis or advice, or a question for the solver.

import { computed, effect, signal, untracked } from "@preact/signals";
import { proxy } from "comlink";
import type { AdviceView, Message, Progress, Report } from "../../generated/core";
import { call, deaths, type RemoteCore } from "../app/core";
import { announce } from "../app/notices";
import { preference } from "../app/preferences";
import { complainUnlessDead } from "../app/queue";
import { locale } from "../app/words";
import { commitComment, position, queue, update, view } from "./controller";
import * as stage from "./stage";

export const isOn = preference("analysis", true);
export const lineCount = preference("lines", 3);

export const report = signal<Report | undefined>(undefined);
/** A report may be from when more lines were wanted. */
export const lines = computed(() => report.value?.lines.slice(0, lineCount.value) ?? []);
export const advice = signal<AdviceView | undefined>(undefined);
/** Why there is no advice. */
export const refusal = signal<Message | undefined>(undefined);
export const progress = signal<Progress | undefined>(undefined);
export const question = signal<"win" | "defences" | undefined>(undefined);
export const finding = signal<Message | undefined>(undefined);
/** Whether the worker is at one of these jobs. */
export const isBusy = signal(false);

/** Only the progress of the latest job counts. */
let ticket = 0;
let listensSince = -1;

/** Keeps the engine at the position on the board, until the function that it returns is called. */
export function follow(): () => void {
  const forget = effect(() => {
    position.value;
    report.value = undefined;
    progress.value = undefined;
    question.value = undefined;
    finding.value = undefined;
    stage.offers.value = "";
  });
  const forgetAdvice = effect(() => {
    position.value;
    stage.asked.value;
    advice.value = undefined;
    refusal.value = undefined;
  });
  const work = effect(() => {
    const count = lineCount.value;
    const isOpen = position.value !== undefined && !view.peek()?.board.isOver;
    if (question.value) return;
    const analyses = isOn.value && isOpen;
    const asked = stage.asked.value;
    untracked(() =>
      start(async (core, own) => {
        if (!analyses) return core.engine.cancel();
        if (!asked) return core.study.analyse(own, count);
        const refused = await core.study.advise(own, asked);
        if (own === ticket) refusal.value = refused;
      }),
    );
  });
  return () => {
    forget();
    forgetAdvice();
    work();
    ticket += 1;
    question.value = undefined;
  };
}

export function toggle(): void {
  isOn.value = !isOn.value;
}

export function ask(kind: "win" | "defences"): void {
  if (question.value || view.value?.board.isOver !== false) return;
  commitComment();
  question.value = kind;
  finding.value = undefined;
  start(async (core, own) => {
    try {
      const found = await core.study.solve(own, kind === "defences", locale.value);
      if (!found) return;
      await queue.run(async () => update(await call((again) => again.study.view())));
      if (own === ticket) finding.value = found;
      announce(found);
    } finally {
      if (own === ticket) question.value = undefined;
    }
  });
}

/** The solver gives what it has so far. */
export function stopSolver(): void {
  call((core) => core.engine.stop()).catch(complainUnlessDead);
}

/** Starts a job once the commands before it are done, without holding up those after it. */
function start(job: (core: RemoteCore, ticket: number) => Promise<void>): void {
  ticket += 1;
  const own = ticket;
  void queue.run(async () => {
    if (listensSince !== deaths.value) {
      await call((core) => core.study.listen(proxy(hear)));
      listensSince = deaths.value;
    }
    if (own !== ticket) return;
    isBusy.value = true;
    call((core) => job(core, own))
      .catch(complainUnlessDead)
      .finally(() => {
        if (own === ticket) isBusy.value = false;
      });
  });
}

function hear(own: number, next: Progress | undefined, advised?: AdviceView): void {
  if (own !== ticket) return;
  if (advised) advice.value = advised;
  if (!next) return;
  progress.value = next;
  if (next.report) report.value = next.report;
}
