// The download of the core and the engine's weights. Whatever needs them waits, and a failed download is tried again.

import { signal } from "@preact/signals";
import type { Message } from "../../generated/core";

type Download<T> = (onBytes: (bytes: number) => void) => Promise<T>;

/** A download that ends sooner is not worth a word. */
const SLOW_MS = 2000;
const RETRY_MS = 15_000;

/** The download under way, if it is slow or has failed. */
export const arrival = signal<{ bytes: number; retry?: () => void } | undefined>(undefined);

function isFailedDownload(error: unknown): boolean {
  return (error as Message | undefined)?.key === "notice.noDownload";
}

/** Calls `download` until it succeeds, or fails for another cause than the network. */
export async function untilArrived<T>(download: Download<T>): Promise<T> {
  for (;;) {
    try {
      return await watched(download);
    } catch (error) {
      if (!isFailedDownload(error)) throw error;
    }
    await nextChance((retry) => {
      arrival.value = { bytes: 0, retry };
    });
    arrival.value = { bytes: 0 };
  }
}

/** Waits until the device comes online, or for a while. `offer` is given a function that ends the wait. */
export function nextChance(offer?: (retry: () => void) => void): Promise<void> {
  return new Promise((resolve) => {
    const retry = (): void => {
      clearTimeout(timer);
      removeEventListener("online", retry);
      resolve();
    };
    const timer = setTimeout(retry, RETRY_MS);
    addEventListener("online", retry);
    offer?.(retry);
  });
}

async function watched<T>(download: Download<T>): Promise<T> {
  let bytes = 0;
  const show = (): void => {
    arrival.value = { bytes };
  };
  const timer = setTimeout(show, SLOW_MS);
  try {
    return await download((count) => {
      bytes = count;
      if (arrival.peek() && !arrival.peek()?.retry) show();
    });
  } finally {
    clearTimeout(timer);
    arrival.value = undefined;
  }
}
