import { expect, test } from "vitest";
import { nearestPoint, pictureSize, placeOf, stepFrom } from "./geometry";

const board = { width: 20, height: 9 };

test("a place near a point leads back to it, and a corner of the picture to none", () => {
  for (const point of ["a1", "t1", "a9", "t9", "j5"]) {
    const [x, y] = placeOf(board, point);
    expect(nearestPoint(board, [x + 19, y - 19])).toBe(point);
  }
  expect([nearestPoint(board, [0, 0]), nearestPoint(board, pictureSize(board))]).toEqual([undefined, undefined]);
});

test("row 1 is at the bottom, and steps stop at the edges", () => {
  expect(placeOf(board, "a1")[1]).toBeGreaterThan(placeOf(board, "a2")[1]);
  expect([stepFrom(board, "j9", [1, 1]), stepFrom(board, "a1", [-1, -1])]).toEqual(["k9", "a1"]);
});
