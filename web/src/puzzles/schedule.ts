// What an attempt does to a puzzle's result, and which puzzle comes next.

import type { Progress } from "../storage/database";

/** How long it is until a puzzle comes back. Before that, solving it proves only that the answer is remembered. */
const REST_MS = { failed: 10 * 60_000, helped: 24 * 3600_000, solved: Number.POSITIVE_INFINITY };

/** Whether a puzzle that was failed, or solved with help, is to be set again. */
export function isDue(progress: Progress | undefined, now: number): boolean {
  return progress !== undefined && now >= progress.updated + REST_MS[progress.result];
}

/** The progress after a wrong move, a hint, or a look at the solution. */
export function afterHelp(progress: Progress | undefined, now: number): Progress {
  return progress?.result === "solved" ? progress : { result: "failed", updated: now };
}

/** The progress after a solution. */
export function afterSolving(before: Progress | undefined, isHelped: boolean, now: number): Progress {
  if (before?.result === "solved") return before;
  const isOwnWork = !isHelped && (before === undefined || isDue(before, now));
  return { result: isOwnWork ? "solved" : "helped", updated: now };
}

/**
 * The puzzle to set after the `current` one, among `keys`: one that is due, or else the next new one, or else the next
 * that is not solved, or else simply the next.
 */
export function nextOf(
  keys: string[],
  current: string | undefined,
  results: Map<string, Progress>,
  now: number,
): string | undefined {
  const place = keys.indexOf(current ?? "");
  const others = [...keys.slice(place + 1), ...keys.slice(0, Math.max(0, place))];
  return (
    others.find((key) => isDue(results.get(key), now)) ??
    others.find((key) => !results.has(key)) ??
    others.find((key) => results.get(key)?.result === "failed") ??
    others[0] ??
    keys[0]
  );
}
