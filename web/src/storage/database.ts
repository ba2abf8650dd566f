// What the browser keeps, in version 1. docs/web.md describes it. A later version adds a step to `upgrade`.

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Heading, Terms } from "../../generated/core";

const VERSION = 1;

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
  /** Of a study: which variation to take at each step to the position that it shows. */
  path?: number[];
  /** Of a study that came from a file. */
  encoding?: string;
}

export type PuzzleResult = "solved" | "helped";

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  /** SGF, by the id of its entry. */
  records: { key: string; value: string };
  puzzles: { key: string; value: PuzzleResult };
}

/** Whether the browser has refused something that is still not stored. */
export const isRefused = signal(false);

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB<Schema>("fivefold", VERSION, {
    upgrade(db) {
      db.createObjectStore("entries", { keyPath: "id" });
      db.createObjectStore("records");
      db.createObjectStore("puzzles");
    },
    // A later version of the app is waiting in another tab.
    blocking() {
      void opening?.then((db) => db.close());
      forget();
    },
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}
