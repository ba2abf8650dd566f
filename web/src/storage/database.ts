// What the browser keeps, in version 2. docs/web.md describes it. A later version adds a step to `upgrade`.

import { computed, signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { DrillCards, Heading, Message, Scored, Terms } from "../../generated/core";

const VERSION = 2;

/** A game or a study, without its record. */
export interface Entry {
  id: string;
  /** A scratch is a tab's last position that was only looked at. It is not listed, and the next one replaces it. */
  kind: "game" | "study" | "scratch";
  /** It changes with the record. */
  revision: string;
  /** In milliseconds since 1970. */
  updated: number;
  rule: string;
  heading: Heading;
  /** Of a game. */
  terms?: Terms;
  /** Of a game that did not begin on the empty board, and so has no place among the results. */
  isFromPosition?: boolean;
  /** Of a study: which variation to take at each step to the position that it shows. */
  path?: number[];
  /** Of a study that came from a file. */
  encoding?: string;
  /** When it was put in the bin. */
  deleted?: number;
}

export const PUZZLE_RESULTS = ["solved", "helped", "failed"] as const;

/** How the last attempt at a puzzle went, and when. */
export interface Progress {
  result: (typeof PUZZLE_RESULTS)[number];
  updated: number;
}

/** A puzzle from one of the user's own games. */
export interface Mistake {
  sgf: string;
  updated: number;
}

/** How a game against the engine ended, and when. */
export interface GameResult extends Scored {
  updated: number;
}

/** How well one move of a drill is known. */
export type Memory = DrillCards[string];

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  /** SGF, by the id of its entry. */
  records: { key: string; value: string };
  /** These two are by the puzzle's key. */
  puzzles: { key: string; value: Progress };
  mistakes: { key: string; value: Mistake };
  /** By the position and its move, whichever studies have those. */
  drills: { key: string; value: Memory };
  /** By the id of the game, which may have been deleted since. */
  results: { key: string; value: GameResult };
}

const STORES = ["entries", "records", "puzzles", "mistakes", "results", "drills"] as const;

export type Reading = IDBPTransaction<Schema, typeof STORES, "readonly">;
export type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

const UNREADABLE: Message = { key: "notice.unreadable", args: {} };
const UNWRITABLE: Message = { key: "notice.unwritable", args: {} };

/** Whether the browser has refused something of each kind that is still not stored. */
export const refusals = { records: signal(false), puzzles: signal(false), results: signal(false) };
export const isRefused = computed(() => Object.values(refusals).some((kind) => kind.value));

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** A browser that allows no storage has `nothing`. Any other failure is thrown, since the data may well be there. */
export async function read<T>(work: (reading: Reading) => Promise<T>, nothing: T): Promise<T> {
  try {
    return await transact("readonly", work);
  } catch (error) {
    if (typeof indexedDB === "undefined" || (error as Error | null)?.name === "SecurityError") return nothing;
    throw UNREADABLE;
  }
}

/** Does all of `work`, or throws and has done none of it. */
export async function write<T>(work: (writing: Writing) => Promise<T>): Promise<T> {
  try {
    return await transact("readwrite", work);
  } catch {
    throw UNWRITABLE;
  }
}

/** A failure gets a second try on a new connection, since iOS closes that of a page in the background without a word. */
async function transact<Mode extends "readonly" | "readwrite", T>(
  mode: Mode,
  work: (transaction: IDBPTransaction<Schema, typeof STORES, Mode>) => Promise<T>,
): Promise<T> {
  const once = async (): Promise<T> => {
    connection ??= connect();
    const own = connection;
    let transaction: IDBPTransaction<Schema, typeof STORES, Mode> | undefined;
    try {
      transaction = (await own).transaction(STORES, mode);
      const [result] = await Promise.all([work(transaction), transaction.done]);
      return result;
    } catch (error) {
      disconnect(own);
      try {
        transaction?.abort();
      } catch {
        // It has ended already.
      }
      throw error;
    }
  };
  return once().catch(once);
}

function connect(): Promise<IDBPDatabase<Schema>> {
  const opening: Promise<IDBPDatabase<Schema>> = openDB<Schema>("fivefold", VERSION, {
    async upgrade(db, former, _, upgrading) {
      if (former < 1) {
        db.createObjectStore("entries", { keyPath: "id" });
        db.createObjectStore("records");
        db.createObjectStore("puzzles");
      }
      if (former < 2) {
        db.createObjectStore("mistakes");
        db.createObjectStore("results");
        db.createObjectStore("drills");
        // Version 1 has only the result.
        for await (const puzzle of upgrading.objectStore("puzzles")) {
          await puzzle.update({ result: puzzle.value as unknown as Progress["result"], updated: 0 });
        }
      }
    },
    // A later version of the app is waiting in another tab.
    blocking: () => disconnect(opening),
    terminated: () => disconnect(opening),
  });
  return opening;
}

function disconnect(own: Promise<IDBPDatabase<Schema>>): void {
  own.then((db) => db.close()).catch(() => {});
  if (connection === own) connection = undefined;
}

let hasAskedToPersist = false;

/** Asks the browser not to clear the data when it is short of room. Not every one can be asked. */
export function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  globalThis.navigator?.storage?.persist?.().catch(() => {});
}
