import { effect, type Signal, signal } from "@preact/signals";

/** A setting that the browser remembers if it is willing to. Nothing that is the user's work belongs here. */
export function preference<T>(name: string, initial: T): Signal<T> {
  const key = `fivefold.1.${name}`;
  const value = signal(initial);
  try {
    const stored = localStorage.getItem(key);
    if (stored !== null) value.value = JSON.parse(stored);
  } catch {
    // It keeps its initial value.
  }
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      localStorage.setItem(key, text);
    } catch {
      // It lasts until the page is closed.
    }
  });
  return value;
}

export const theme = preference<"system" | "light" | "dark">("theme", "system");
/** Empty for the browser's own. */
export const language = preference("language", "");
export const showsNumbers = preference("numbers", false);
