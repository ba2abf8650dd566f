// The collection that the explorer searches. Its files stay where they are, and are not kept in the browser.

import { effect, signal } from "@preact/signals";
import type { Explored, Message, Reading } from "../../generated/core";
import { DEATH, deaths, longCall, recoveries } from "../app/core";
import { causeOf, notify } from "../app/notices";
import { message } from "../app/words";
import { openScratch, position, queue } from "./controller";
import { showTab } from "./tab";

const PAGE = 30;

export const explored = signal<Explored | undefined>(undefined);
export const player = signal("");
export const isReading = signal(false);
/** How many games are listed at the most. */
const most = signal(PAGE);

interface Collection {
  inputs: (File | string)[];
  reading: Reading;
}

export const collection = signal<Collection | undefined>(undefined);
/** What the worker has read, and which worker that is. */
let held: { collection: Collection; deaths: number } | undefined;

export function openCollection(inputs: (File | string)[], reading: Reading): void {
  collection.value = { inputs, reading };
}

export function openGame(id: number): void {
  openScratch((core) => core.explorer.open(id), { encoding: collection.value?.reading.encoding ?? undefined });
  showTab("moves");
}

export function listMore(): void {
  most.value += 4 * PAGE;
}

/** Keeps the table at the position on the board, until the function that it returns is called. */
export function follow(): () => void {
  let latest = 0;
  const shorten = effect(() => {
    position.value;
    most.value = PAGE;
  });
  const search = effect(() => {
    const name = player.value;
    const count = most.value;
    const wanted = collection.value;
    recoveries.value;
    if (!wanted || !position.value) return;
    latest += 1;
    const own = latest;
    void queue.run(async () => {
      if (own !== latest || wanted !== collection.value) return;
      if (held?.collection !== wanted || held.deaths !== deaths.value) await read(wanted);
      explored.value = await longCall((core) => core.explorer.explore(name, count));
    });
  });
  return () => {
    shorten();
    search();
  };
}

async function read(wanted: Collection): Promise<void> {
  const { inputs, reading } = wanted;
  const faults: Message[] = [];
  isReading.value = true;
  try {
    await longCall((core) => core.explorer.clear());
    for (const input of inputs) {
      const name = typeof input === "string" ? "" : input.name;
      try {
        const { skipped, firstFault } = await longCall(async (core) => {
          await core.files.take(input, reading);
          return core.explorer.add();
        });
        if (firstFault) faults.push(message("explorer.skipped", { name, count: skipped, cause: [firstFault] }));
      } catch (error) {
        if (error === DEATH) throw error;
        faults.push(message("explorer.badFile", { name, cause: [causeOf(error)] }));
      }
    }
    held = { collection: wanted, deaths: deaths.value };
  } catch (error) {
    // A collection that is too large would otherwise end every worker.
    collection.value = undefined;
    explored.value = undefined;
    faults.push(causeOf(error));
    throw error;
  } finally {
    isReading.value = false;
    const more = faults.length > 3 ? [message("explorer.moreFaults", { count: faults.length - 3 })] : [];
    notify({ messages: [...faults.slice(0, 3), ...more], isLasting: true });
  }
}
