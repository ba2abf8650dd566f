// Backing up all that the browser keeps, bringing it back, and saying when a backup is due.

import { signal } from "@preact/signals";
import type { Message } from "../../generated/core";
import { longCall } from "../app/core";
import { complain, notify } from "../app/notices";
import { preference } from "../app/preferences";
import { go } from "../app/route";
import { message } from "../app/words";
import { download } from "../files/transfer";
import { type Backup, linesOf, parseBackup } from "../storage/backup";
import { type Merged, restore } from "../storage/merging";
import { loadPuzzles, unstoredPuzzles } from "../storage/progress";
import { list, loadAll, unstored } from "../storage/records";
import { loadResults, unstoredResults } from "../storage/results";

const DAY_MS = 24 * 3600 * 1000;
/** A backup is due once some work has been without one for this long. The user hears of that once in a while. */
const DUE_MS = DAY_MS;
const REMINDER_MS = 7 * DAY_MS;

/** When the last backup was made, or 0. */
export const backedUp = preference("backedUp", 0);
const reminded = preference("reminded", 0);
/** How often files have added to the list. */
export const imports = signal(0);

export async function exportAll(): Promise<void> {
  const made = Date.now();
  let backup: Backup;
  try {
    backup = { made, records: await loadAll(), results: await loadResults(), ...(await loadPuzzles()) };
    backedUp.value = made;
  } catch (error) {
    backup = { made, records: unstored(), results: unstoredResults, ...unstoredPuzzles };
    if (backup.records.length + backup.drills.size === 0) throw error;
    notify({ messages: [message("backup.partial")], isLasting: true });
  }
  download(new Blob(linesOf(backup), { type: "application/octet-stream" }), `fivefold-backup-${today()}.jsonl`);
}

/** The listed games and studies, for other programs. */
export async function exportSgf(): Promise<void> {
  const sgfs = (await loadAll()).flatMap(({ entry, sgf }) => (entry.deleted === undefined ? [sgf] : []));
  const name = `fivefold-${today()}.sgf`;
  const { bytes, remarks } = await longCall((core) => core.files.save(sgfs, name, "utf-8"));
  download(new Blob([bytes as BlobPart]), name);
  notify({ messages: remarks, isLasting: true });
}

export async function restoreBackup(file: File): Promise<void> {
  const { backup, damaged } = parseBackup(await file.text());
  const records = await soundOf(backup.records, ({ sgf }) => sgf);
  const mistakes = new Map(await soundOf([...backup.mistakes], ([, { sgf }]) => sgf));
  const wasEmpty = (await workTimes()).length === 0;
  const merged = await restore({ ...backup, records, mistakes });
  if (wasEmpty) backedUp.value = backup.made;
  const count = damaged + backup.records.length - records.length + backup.mistakes.size - mistakes.size;
  showMerged(merged, count > 0 ? message("backup.damaged", { count }) : undefined);
}

/** The items whose record the core can read. */
async function soundOf<T>(items: T[], sgfOf: (item: T) => string): Promise<T[]> {
  const areSound = await longCall((core) => core.files.areSound(items.map(sgfOf)));
  return items.filter((_, index) => areSound[index]);
}

/** Shows the list, and says what a file has added to it. */
export function showMerged({ added, known, older, puzzles, drills }: Merged, fault: Message | undefined): void {
  const messages = [message("notice.imported", { count: added })];
  if (known > 0) messages.push(message("backup.known", { count: known }));
  if (older > 0) messages.push(message("backup.older", { count: older }));
  if (puzzles > 0) messages.push(message("backup.puzzles", { count: puzzles }));
  if (drills > 0) messages.push(message("backup.drills", { count: drills }));
  if (fault) messages.push(fault);
  imports.value += 1;
  go("games");
  notify({ messages, isLasting: fault !== undefined || older > 0 });
}

/** When each game, study, puzzle and drilled position was last worked on. */
export async function workTimes(): Promise<number[]> {
  const { puzzles, mistakes, drills } = await loadPuzzles();
  return [...(await list()), ...puzzles.values(), ...mistakes.values(), ...drills.values()].map(
    ({ updated }) => updated,
  );
}

export async function remindOfBackup(): Promise<void> {
  const now = Date.now();
  if (now < reminded.value + REMINDER_MS) return;
  const times = await workTimes().catch(() => []);
  if (!times.some((time) => time >= backedUp.value && time < now - DUE_MS)) return;
  reminded.value = now;
  const action = { label: message("backup.now"), run: () => void exportAll().catch(complain) };
  notify({ messages: [message("backup.due")], isLasting: true, action });
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}
