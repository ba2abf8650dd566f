// Opening a file or pasted text. It goes straight to the board unless there is something to ask.

import { signal } from "@preact/signals";
import type { Listed, Message, Reading } from "../../generated/core";
import { DEATH, longCall } from "../app/core";
import { causeOf, notify } from "../app/notices";
import { go } from "../app/route";
import { message } from "../app/words";
import { restoreBackup, showMerged } from "../library/backups";
import { isBackup } from "../storage/backup";
import { addNew } from "../storage/merging";
import { adopt, commitComment, entryOf, queue, view } from "../study/controller";
import { openCollection } from "../study/explorer";
import { showTab } from "../study/tab";
import { AS_STATED, chooseFiles } from "./transfer";

const MOST_LISTED = 100;
/** The most games that can be added to the list at once. */
export const MOST_IMPORTED = 5000;
/** A worker cannot hold much more, and a phone less. */
const LARGEST_MIB = 512;

/** A link to this app, wherever that is hosted. */
const OWN_LINK = /^\S*(#\/(?:analyse|play)[/?]\S+)$/;

export interface Question {
  input: File | string;
  reading: Reading;
  fault?: Message;
  /** Some of its text, as the encoding reads it. */
  sample?: string;
  games?: Listed[];
  count?: number;
}

export const question = signal<Question | undefined>(undefined);
export const isReading = signal(false);

export function askForFile(): void {
  chooseFiles(openFiles);
}

export function askForText(): void {
  question.value = { input: "", reading: AS_STATED };
}

/** Backups are restored. Several other files are taken for a collection. */
export async function openFiles(files: File[]): Promise<void> {
  const records: File[] = [];
  for (const file of files) {
    // A file that cannot be read is refused with its cause below.
    const start = await file
      .slice(0, 200)
      .text()
      .catch(() => "");
    if (isBackup(start)) await openBackup(file);
    else records.push(file);
  }
  if (records.length > 1) explore(records, AS_STATED);
  else if (records[0]) open({ input: records[0], reading: AS_STATED });
}

async function openBackup(file: File): Promise<void> {
  isReading.value = true;
  try {
    checkSize(file);
    await restoreBackup(file);
  } catch (error) {
    notify({ messages: [message("files.fault", { cause: [causeOf(error)] })], isLasting: true });
  } finally {
    isReading.value = false;
  }
}

function checkSize(input: File | string): void {
  if (typeof input !== "string" && input.size > LARGEST_MIB << 20)
    throw message("cause.tooLarge", { mib: LARGEST_MIB });
}

export function openText(text: string): void {
  open({ input: text, reading: AS_STATED });
}

/** Without an `index`, the user is asked which of several games to open. */
export function open({ input, reading }: Question, index?: number): void {
  if (isReading.value && question.value?.games) return;
  const ownAddress = typeof input === "string" && OWN_LINK.exec(input.trim())?.[1];
  if (ownAddress) {
    question.value = undefined;
    location.hash = ownAddress;
    return;
  }
  work({ input, reading }, async () => {
    const { count, view: opened } = await longCall((core) => core.files.open(index));
    if (!opened) {
      question.value = { input, reading, count, games: await longCall((core) => core.files.list(MOST_LISTED)) };
      return;
    }
    const name = typeof input === "string" ? undefined : input.name;
    await adopt(opened, "study", { name, encoding: reading.encoding ?? undefined });
    showTab("moves");
    question.value = undefined;
  });
}

/** Adds each game to the list, unless it is damaged or is listed already. */
export function importAll(asked: Question): void {
  if (isReading.value) return;
  work(asked, async () => {
    const { games, faults } = await longCall((core) => core.files.all());
    const encoding = asked.reading.encoding ?? undefined;
    const merged = await addNew(games.map(({ view, sgf }) => ({ entry: entryOf(view, { encoding }), sgf })));
    question.value = undefined;
    showMerged(merged, faults[0] && message("files.skipped", { count: faults.length, cause: [faults[0]] }));
  });
}

export function explore(inputs: (File | string)[], reading: Reading): void {
  question.value = undefined;
  openCollection(inputs, reading);
  showTab("explorer");
  if (!location.hash.startsWith("#/analyse")) go("analyse");
}

/** Shows how the text reads in another encoding. */
export function reread(asked: Question, changes: Partial<Reading>): void {
  const next = { ...asked, reading: { ...asked.reading, ...changes } };
  question.value = next;
  if (changes.encoding === undefined) return;
  work(next, async () => {
    const sample = await longCall((core) => core.files.sample());
    if (question.value === next) question.value = { ...next, sample };
  });
}

/** Pasted moves are played on the board that is open, under its rule, unless the user says otherwise. */
function forMoves(reading: Reading): Reading {
  const board = view.value?.board;
  if (!board) return reading;
  return { ...reading, rule: reading.rule ?? board.rule, size: reading.size ?? `${board.width}x${board.height}` };
}

/** Hands the input to the worker, and does `task`. A failure becomes a question. */
function work(asked: Question, task: () => Promise<void>): void {
  const { input, reading } = asked;
  commitComment();
  isReading.value = true;
  queue
    .attempt(async () => {
      checkSize(input);
      await longCall((core) => core.files.take(input, reading, forMoves(reading)));
      await task();
    })
    .catch((error: unknown) => {
      const fault = error === DEATH ? message("cause.outOfMemory") : causeOf(error);
      question.value = { ...question.value, ...asked, fault };
    })
    .finally(() => {
      isReading.value = false;
    });
}
