import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "fivefold.1.";

/** What has been remembered under this name, if the browser tells. */
export function recall<T>(name: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}

/** A setting that the browser remembers if it is willing to. Nothing that is the user's work belongs here. */
export function preference<T>(name: string, initial: T): Signal<T> {
  const value = signal(recall<T>(name) ?? initial);
  effect(() => remember(name, value.value));
  return value;
}

export const theme = preference<"system" | "light" | "dark">("theme", "system");
/** Empty for the browser's own. */
export const language = preference("language", "");
/** Whether to ask before a move that loses at once. */
export const warns = preference("warns", false);
export const showsNumbers = preference("numbers", false);
