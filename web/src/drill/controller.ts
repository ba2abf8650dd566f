// The drill in the study that the address names. Each answer is stored at once.

import { batch, signal } from "@preact/signals";
import type { DrillView, Message, Side } from "../../generated/core";
import { call, DEATH, longCall } from "../app/core";
import { announce, causeOf } from "../app/notices";
import { preference } from "../app/preferences";
import { Queue } from "../app/queue";
import { currentRoute } from "../app/route";
import { locale, message } from "../app/words";
import { loadPuzzles, saveMemories } from "../storage/progress";
import { type Kept, load } from "../storage/records";

export const side = preference<Side>("drillSide", "black");
/** Whether it keeps to the lines after the position that the study stands at. */
export const isBranch = signal(false);
export const study = signal<Kept | undefined>(undefined);
export const view = signal<DrillView | undefined>(undefined);
/** Why there is no drill. */
export const obstacle = signal<Message | undefined>(undefined);

/** A new worker begins the line again, with the progress as it is stored. */
const queue = new Queue(begin);

export function enter(): void {
  void queue.run(async () => {
    const { screen, id } = currentRoute();
    if (screen !== "drill") return;
    if (id !== study.value?.entry.id) isBranch.value = false;
    view.value = undefined;
    obstacle.value = undefined;
    study.value = await load(id);
    if (study.value) await begin();
    else obstacle.value = message("notice.notHere");
  });
}

export function chooseSide(chosen: Side): void {
  side.value = chosen;
  void queue.run(begin);
}

export function chooseBranch(isChosen: boolean): void {
  isBranch.value = isChosen;
  void queue.run(begin);
}

export function play(point: string): void {
  const meant = view.value;
  void queue.run(async () => {
    // After the worker's death the board may show another position than the move was meant for.
    if (view.value === meant) await show(await call((core) => core.drill.play(point)));
  });
}

export function showAnswer(): void {
  run("giveUp", "asking");
}

export function next(): void {
  run("nextLine", "lineDone", "finished");
}

export function practise(): void {
  run("practise", "asking", "stopped", "lineDone", "finished");
}

/** What the status says: its headline, and perhaps a note. */
export function told({ status, wrong, isPoor, answers, board, nextDue }: DrillView): Message[] {
  if (status === "stopped") {
    const advice = message("drill.play", { count: answers.length, points: answers.join(", ") });
    return wrong ? [message(isPoor ? "drill.poor" : "drill.left", { point: wrong }), advice] : [advice];
  }
  if (status === "finished") {
    const time = new Date(nextDue ?? 0).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" });
    return [message("drill.finished"), message("drill.nextDue", { time })];
  }
  const headline = message(status === "asking" ? "drill.ask" : "drill.lineDone");
  const last = board.stones.find(({ point }) => point === board.last);
  if (!last?.side) return [headline];
  return [headline, message("event.played", { side: [message(`side.${last.side}`)], point: last.point })];
}

function run(command: "giveUp" | "nextLine" | "practise", ...when: DrillView["status"][]): void {
  void queue.run(async () => {
    if (view.value && when.includes(view.value.status)) await show(await call((core) => core.drill.run(command)));
  });
}

async function begin(): Promise<void> {
  const kept = study.value;
  if (!kept) return;
  const path = isBranch.value ? kept.entry.path : undefined;
  try {
    const cards = Object.fromEntries((await loadPuzzles()).drills);
    await show(await longCall((core) => core.drill.open(kept.sgf, side.value, path, cards)));
  } catch (error) {
    if (error === DEATH) throw error;
    batch(() => {
      view.value = undefined;
      obstacle.value = causeOf(error);
    });
  }
}

async function show(shown: DrillView): Promise<void> {
  await saveMemories(Object.entries(shown.changes));
  batch(() => {
    view.value = shown;
    obstacle.value = undefined;
  });
  announce(...told(shown), ...shown.comments.map(([, text]) => message("english", { text })));
}
