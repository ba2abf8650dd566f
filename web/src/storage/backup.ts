// A backup as text. It has one JSON value a line, so that damage costs only the lines that it touches.

import type { Message } from "../../generated/core";
import { type Entry, type GameResult, type Memory, type Mistake, type Progress, PUZZLE_RESULTS } from "./database";
import type { PuzzleData } from "./progress";
import type { Kept } from "./records";
import type { Results } from "./results";

const FORMAT = "fivefold-backup";
const VERSION = 1;

export interface Backup extends PuzzleData {
  /** In milliseconds since 1970. */
  made: number;
  records: Kept[];
  results: Results;
}

/** Whether a file that begins with this text is a backup. */
export function isBackup(start: string): boolean {
  return new RegExp(`^\\s*\\{[^{}]*"format"\\s*:\\s*"${FORMAT}"`).test(start);
}

/** The lines of its file, each with its line break. An entry is written whole, whatever fields it has. */
export function linesOf({ made, records, puzzles, mistakes, results, drills }: Backup): string[] {
  const items = [
    ...records.map(({ entry, sgf }) => ({ entry, sgf })),
    ...Array.from(puzzles, ([key, progress]) => ({ key, progress })),
    ...Array.from(mistakes, ([key, mistake]) => ({ key, mistake })),
    ...Array.from(drills, ([key, memory]) => ({ key, memory })),
    ...Array.from(results, ([key, result]) => ({ key, result })),
  ];
  const header = { format: FORMAT, version: VERSION, made, items: items.length };
  return [header, ...items].map((item) => `${JSON.stringify(item)}\n`);
}

/** All that can be read of a backup, and how many items cannot. It throws if the backup is of a later version. */
export function parseBackup(text: string): { backup: Backup; damaged: number } {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim() !== "");
  const [header = {}, ...items] = lines.map(parseLine);
  if (typeof header.version === "number" && header.version > VERSION) {
    throw { key: "cause.laterVersion", args: {} } satisfies Message;
  }
  const made = isTime(header.made) ? header.made : 0;
  const backup: Backup = {
    made,
    records: [],
    puzzles: new Map(),
    mistakes: new Map(),
    results: new Map(),
    drills: new Map(),
  };
  let read = 0;
  for (const { entry, sgf, key, progress, mistake, result, memory } of items) {
    if (isEntry(entry) && typeof sgf === "string") backup.records.push({ entry, sgf });
    else if (typeof key === "string" && isProgress(progress)) backup.puzzles.set(key, progress);
    else if (typeof key === "string" && isMistake(mistake)) backup.mistakes.set(key, mistake);
    else if (typeof key === "string" && isResult(result)) backup.results.set(key, result);
    else if (typeof key === "string" && isMemory(memory)) backup.drills.set(key, memory);
    else continue;
    read += 1;
  }
  // A damaged header may have swallowed an item.
  const stated = isCount(header.items) ? header.items : items.length + 1;
  return { backup, damaged: Math.max(stated - read, items.length > read ? 1 : 0) };
}

type Fields = Record<string, unknown>;

function parseLine(line: string): Fields {
  try {
    return fieldsOf(JSON.parse(line.trim()));
  } catch {
    return {};
  }
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

function isTime(value: unknown): value is number {
  return isCount(value) && !Number.isNaN(new Date(value).getTime());
}

function isEntry(value: unknown): value is Entry {
  const { id, kind, revision, updated, rule, heading, terms, path, encoding, deleted } = fieldsOf(value);
  const { title, players, event, date, scoreLine, moves } = fieldsOf(heading);
  return (
    [id, revision].every((name) => typeof name === "string" && /^[\w-]+$/.test(name)) &&
    (kind === "study" || (kind === "game" && Array.isArray(fieldsOf(terms).players))) &&
    isTime(updated) &&
    typeof rule === "string" &&
    Array.isArray(players) &&
    [title, event, date, scoreLine, ...players].every((text) => text === null || typeof text === "string") &&
    isCount(moves) &&
    (path === undefined || (Array.isArray(path) && path.every(isCount))) &&
    (encoding === undefined || typeof encoding === "string") &&
    (deleted === undefined || isTime(deleted))
  );
}

function isProgress(value: unknown): value is Progress {
  const { result, updated } = fieldsOf(value);
  return PUZZLE_RESULTS.some((known) => known === result) && isTime(updated);
}

function isMistake(value: unknown): value is Mistake {
  const { sgf, updated } = fieldsOf(value);
  return typeof sgf === "string" && isTime(updated);
}

function isResult(value: unknown): value is GameResult {
  const { level, result, updated } = fieldsOf(value);
  return typeof level === "string" && ["win", "draw", "loss"].some((known) => known === result) && isTime(updated);
}

function isMemory(value: unknown): value is Memory {
  const { updated, due, stability, difficulty, missed } = fieldsOf(value);
  return [updated, due].every(isTime) && [stability, difficulty].every(Number.isFinite) && typeof missed === "boolean";
}
