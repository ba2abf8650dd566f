import { expect, test } from "vitest";
import type { Progress } from "../storage/database";
import { afterHelp, afterSolving, nextOf } from "./schedule";

const HOUR = 3600_000;

test("a puzzle counts as solved without help only once it has rested", () => {
  const failed = afterHelp(undefined, 0);
  expect(afterSolving(undefined, false, 0).result).toBe("solved");
  expect(afterSolving(failed, false, 1000).result).toBe("helped");
  expect(afterSolving(failed, true, HOUR).result).toBe("helped");
  const solved = afterSolving(failed, false, HOUR);
  expect(solved.result).toBe("solved");
  expect(afterHelp(solved, 2 * HOUR)).toEqual(solved);
});

test("a failed puzzle comes back later, and one that needed help after a day", () => {
  const results = new Map<string, Progress>([
    ["a", { result: "helped", updated: 0 }],
    ["b", { result: "failed", updated: 0 }],
    ["c", { result: "solved", updated: 0 }],
  ]);
  const keys = ["a", "b", "c", "d", "e"];
  expect([1000, HOUR, 25 * HOUR].map((now) => nextOf(keys, "c", results, now))).toEqual(["d", "b", "a"]);
  expect(nextOf(["a", "b", "c"], "c", results, 1000)).toBe("b");
  expect(nextOf(["b"], "b", results, HOUR)).toBe("b");
});
