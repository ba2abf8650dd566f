// The list of games and studies, and its bin.

import { batch, computed, signal } from "@preact/signals";
import { complain } from "../app/notices";
import { complainUnlessDead } from "../app/queue";
import type { Entry } from "../storage/database";
import * as records from "../storage/records";
import { workTimes } from "./backups";

type Part = "list" | "bin";

/** Those in the bin too. */
export const entries = signal<Entry[] | undefined>(undefined);
/** When each thing that a backup holds was last worked on. */
export const times = signal<number[]>([]);
/** A row that changes sides also stays in its place until the next visit, or a second tap would meet the next row. */
const stays = signal(new Map<string, Part>());

export const listed = computed(() => rowsOf("list"));
export const binned = computed(() => rowsOf("bin"));

export function enter(): void {
  stays.value = new Map();
  refresh();
}

export function refresh(): void {
  read().catch((error: unknown) => {
    // What was listed is not gone merely because it cannot be read now.
    const known = records.withUnstored(entries.value ?? []);
    if (known.length > 0) entries.value = known;
    complainUnlessDead(error, refresh);
  });
}

export function discard({ id }: Entry, part: Part): void {
  stays.value = new Map(stays.value).set(id, part);
  records.putInBin(id).then(refresh, complain);
}

export function bringBack({ id }: Entry, part: Part): void {
  stays.value = new Map(stays.value).set(id, part);
  records.takeFromBin(id).then(refresh, complain);
}

export function emptyBin(): void {
  records.emptyBin().then(enter, complain);
}

async function read(): Promise<void> {
  const all = await records.listWithBin();
  const worked = await workTimes();
  batch(() => {
    entries.value = all;
    times.value = worked;
  });
}

function rowsOf(part: Part): Entry[] {
  const belongs = ({ id, deleted }: Entry): boolean =>
    stays.value.get(id) === part || part === (deleted === undefined ? "list" : "bin");
  return (entries.value ?? []).filter(belongs);
}
