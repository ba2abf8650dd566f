// The engine works in slices, between which the worker hears its messages. A new job replaces the one before.

import weightsUrl from "../../../nets/fivefold.weights?packed";
import { type Answer, Engine, type Job, type Progress } from "../../generated/core";
import { download } from "./download";

/**
 * Each pause costs the search some work, so its slices grow once it has stayed in a position for a while. The solver
 * has no reports, loses little by a pause, and takes longer to stop.
 */
const SLICE_MS = { first: 10, later: 40 };
const FIRST_SECONDS = 0.3;

let arrive: (loaded: Engine) => void;
/** Jobs wait for it, however often its download has to be tried. */
const engine = new Promise<Engine>((resolve) => {
  arrive = resolve;
});
let running: { isStopped: boolean } | undefined;

export async function load(onBytes: (bytes: number) => void): Promise<void> {
  arrive(new Engine(await download(weightsUrl, onBytes)));
}

/** Makes the running job give its best answer so far. */
export function stop(): void {
  if (running) running.isStopped = true;
}

export function cancel(): void {
  running = undefined;
}

/** Does the job that `ask` gives once the engine is there. There is no answer if it is cancelled or replaced. */
export async function think(
  ask: () => Job | undefined,
  onProgress?: (progress: Progress) => void,
  delayMs = 0,
): Promise<Answer | undefined> {
  const own = { isStopped: false };
  running = own;
  const thinker = await engine;
  if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
  const job = running === own ? ask() : undefined;
  if (!job) return undefined;
  thinker.start(job);
  let slice = SLICE_MS.first;
  let isSearch = false;
  while (!own.isStopped) {
    const progress = thinker.advance(slice);
    onProgress?.(progress);
    isSearch ||= progress.report !== null;
    if (isSearch && progress.seconds > FIRST_SECONDS) slice = SLICE_MS.later;
    await hearMessages();
    if (running !== own) return undefined;
    if (progress.isDone) break;
  }
  return thinker.finish();
}

/** Does the jobs of a review or a puzzle until it has none, or they are cancelled. */
export async function serve(
  asker: { job(): Job | undefined; accept(answer: Answer): void },
  onAnswer?: () => void,
): Promise<void> {
  for (;;) {
    const answer = await think(() => asker.job());
    if (!answer) return;
    asker.accept(answer);
    onAnswer?.();
  }
}

export async function bench(): Promise<string> {
  return (await engine).bench();
}

// A timer would wait 4 ms at the least.
const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

function hearMessages(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(undefined);
  });
}
