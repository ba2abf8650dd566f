// The study on the analysis board: opening it, changing it and keeping it.

import { batch, computed, signal } from "@preact/signals";
import type { Command, Message, StudyView, Typed } from "../../generated/core";
import { call, DEATH, longCall, type RemoteCore } from "../app/core";
import { announce, causeOf, clearNotices, type Notice, notify } from "../app/notices";
import { preference } from "../app/preferences";
import { Queue } from "../app/queue";
import { currentRoute, go, route, settle } from "../app/route";
import { atMove, message } from "../app/words";
import type { Entry } from "../storage/database";
import { amend, isOutdated, type Kept, load, newId, save, scratchId } from "../storage/records";
import { showTab } from "./tab";

const SCRATCH = scratchId("analyse");
/** How long after the last key a comment is stored. */
const TYPING_MS = 400;
const LINK_PARTS = ["rule", "size", "setup", "moves"] as const;

export const view = signal<StudyView | undefined>(undefined);
/** How many studies have been opened. */
const openings = signal(0);
/** It changes only with the stones, the mover, the rule or the study. */
export const position = computed(() => {
  const board = view.value?.board;
  return board && JSON.stringify([openings.value, board.rule, board.width, board.height, board.mover, board.stones]);
});
/** A comment that is being typed, and its node. */
export const draft = signal<{ at: number; text: string } | undefined>(undefined);

const lastId = preference("study", SCRATCH);
let kept: Kept | undefined;
let file: FileFacts = {};
let typingTimer: number | undefined;

export const queue = new Queue(async () => {
  const sgf = kept?.sgf;
  if (sgf) view.value = await longCall((core) => core.study.resume(sgf, view.peek()?.path));
});

export function record(): Kept | undefined {
  return kept;
}

export function enter(): void {
  void queue.run(async () => {
    const { screen, id, query } = currentRoute();
    if (screen !== "analyse" || (LINK_PARTS.some((part) => query.has(part)) && (await openLink(query)))) return;
    const wanted = id || lastId.value;
    if (kept?.entry.id === wanted && !(await isOutdated(kept.entry))) settle("analyse", wanted);
    else await reopen(wanted, id !== "" && id !== SCRATCH);
  });
}

/** Takes up what another tab has changed. */
export function refresh(): void {
  void queue.run(async () => {
    if (kept?.entry.kind === "study" && (await isOutdated(kept.entry))) await reopen(kept.entry.id, false);
  });
}

export function run(command: Command): void {
  commitComment();
  void queue.run(async () => {
    const before = view.value;
    if (!before) return;
    const next = await call((core) => core.study.run(command));
    await update(next);
    if (next.at === before.at && next.revision !== before.revision) announce(message("study.changed"), ...told(next));
  });
}

export function typeComment(at: number, text: string): void {
  if (draft.value?.at !== at) commitComment();
  draft.value = { at, text };
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(commitComment, TYPING_MS);
}

export function commitComment(): void {
  const typed = draft.value;
  if (typingTimer === undefined || !typed) return;
  clearTimeout(typingTimer);
  typingTimer = undefined;
  const opening = openings.value;
  void queue.run(async () => {
    const here = view.value?.at ?? 0;
    if (opening === openings.value) {
      const commands: Command[] = [
        { do: "goTo", id: typed.at },
        { do: "comment", text: typed.text },
        { do: "goTo", id: here },
      ];
      await update(await call((core) => core.study.run(...commands)));
    }
    if (draft.value === typed) draft.value = undefined;
  });
}

/** Shows a record without adding it to the list, until it is changed. */
export function lookAt(sgf: string, path?: number[]): void {
  showTab("moves");
  openScratch((core) => core.study.resume(sgf, path));
}

export function openTyped(typed: Typed): void {
  openScratch((core) => core.study.openTyped(typed));
}

export function openScratch(open: (core: RemoteCore) => Promise<StudyView>, facts?: FileFacts): void {
  commitComment();
  void queue.run(async () => adopt(await longCall(open), "scratch", facts));
}

/** Sets the rule, and the `details` by their names in SGF. */
export function changeDetails(rule: string, details: Record<string, string>): void {
  commitComment();
  void queue.run(async () => {
    const edits = Object.entries(details).map(([name, value]): Command => ({ do: "detail", name, value }));
    const next = await longCall((core) => core.study.run({ do: "rule", rule }, ...edits));
    if ("GN" in details) file = { ...file, name: undefined };
    // The study keeps its verdicts under its own rule, and the other rule gets a copy without them.
    if (next.remarks.some(({ key }) => key === "remark.otherRule")) await keep(next, newStudy());
    else if ("GN" in details || next.revision !== view.value?.revision) await keep(next, changedEntry());
    show(next);
  });
}

/** Keeps and shows a study that the worker has just opened. Call it from the `queue`. */
export async function adopt(opened: StudyView, kind: "study" | "scratch", facts: FileFacts = {}): Promise<void> {
  const id = kind === "scratch" ? SCRATCH : newId();
  file = facts;
  await keep(opened, { id, kind, revision: "" });
  showNew(opened);
  if (route.peek().screen !== "analyse") go("analyse", id);
}

/** What the record does not say of the file that it came from. */
export interface FileFacts {
  name?: string | undefined;
  encoding?: string | undefined;
}

/** Shows the study after a command, and keeps it first if that was an edit. Call it from the `queue`. */
export async function update(next: StudyView): Promise<void> {
  const before = view.value;
  if (next.revision !== before?.revision) await keep(next, changedEntry());
  else if (kept) void amend(kept.entry, { path: next.path });
  show(next);
  if (next.at !== before?.at) announce(...told(next));
}

/** The entry of a study that has not been stored before. */
export function entryOf({ board, heading, path }: StudyView, { name, encoding }: FileFacts): Entry {
  const isNameless = heading.title === null && !heading.players.some(Boolean);
  const titled = isNameless && name ? { ...heading, title: name } : heading;
  return { ...newStudy(), updated: 0, rule: board.rule, heading: titled, path, encoding };
}

type Identity = Pick<Entry, "id" | "kind" | "revision">;

function newStudy(): Identity {
  return { id: newId(), kind: "study", revision: "" };
}

function changedEntry(): Identity {
  return kept?.entry.kind === "study" ? kept.entry : newStudy();
}

async function keep(next: StudyView, { id, kind, revision }: Identity): Promise<void> {
  const sgf = await longCall((core) => core.study.sgf());
  kept = await save({ ...entryOf(next, file), id, kind, revision }, sgf);
  if (kept.entry.id !== id) notify({ messages: [message("notice.forked")], isLasting: true });
}

function showNew(opened: StudyView): void {
  batch(() => {
    clearNotices();
    openings.value += 1;
    show(opened);
  });
}

function show(next: StudyView): void {
  view.value = next;
  lastId.value = kept?.entry.id ?? SCRATCH;
  settle("analyse", lastId.value);
  notify({ messages: next.remarks, isLasting: true });
}

/** If it cannot be had, the board stays as it is. That it is missing is told only if it `isAskedFor`. */
async function reopen(id: string, isAskedFor: boolean): Promise<void> {
  let notice: Notice | undefined;
  try {
    const stored = await load(id);
    if (stored) {
      const { heading, encoding, path } = stored.entry;
      const next = await longCall((core) => core.study.resume(stored.sgf, path));
      kept = stored;
      file = { name: next.heading.title === null ? (heading.title ?? undefined) : undefined, encoding };
      return showNew(next);
    }
    if (isAskedFor) notice = { messages: [message("notice.notHere")], isLasting: true };
  } catch (error) {
    if (error === DEATH) throw error;
    const action = { label: message("action.retry"), run: () => go("analyse", id) };
    notice = { messages: [causeOf(error)], isLasting: true, action };
  }
  if (kept) {
    settle("analyse", kept.entry.id);
  } else {
    const empty = { rule: "freestyle", size: "15", setup: "", moves: "" };
    await adopt(await call((core) => core.study.openTyped(empty)), "scratch");
  }
  if (notice) notify(notice);
}

async function openLink(query: URLSearchParams): Promise<boolean> {
  const part = (name: keyof Typed): string => query.get(name) ?? "";
  const typed = {
    rule: part("rule") || "freestyle",
    size: part("size") || "15",
    setup: part("setup"),
    moves: part("moves"),
  };
  try {
    await adopt(await call((core) => core.study.openTyped(typed)), "scratch");
    return true;
  } catch (error) {
    notify({ messages: [message("notice.badLink", { cause: [causeOf(error)] })], isLasting: true });
    settle("analyse", "");
    return false;
  }
}

function told({ board, comment }: StudyView): Message[] {
  const last = board.stones.find(({ point }) => point === board.last);
  const move = last?.side
    ? atMove({ number: last.number ?? 0, side: last.side, point: last.point })
    : message("study.start");
  return comment ? [move, message("english", { text: comment })] : [move];
}
