import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { initSync, Play } from "../../generated/core";
import { translator } from "../locales/translator";

initSync({ module: readFileSync("generated/core_bg.wasm") });

test.each([
  ["h8", "h8 is a quiet move: it makes no threat, and stops none."],
  ["h8 a1 i8 a3 j8 k8", "k8 stops Black’s open three, h8 to j8."],
  ["h8 a1 i8 a4 j8 a15 o1", "o1 makes no new threat. Black still threatens an open four at g8."],
  ["h8 a1 i8 a4 j8 a15 k8", "k8 makes an open four, and threatens five at both g8 and l8."],
  ["h8 a1 i8 a4 j8 a15 k8 o1 l8", "l8 makes five."],
])("the last move of %s is explained", (moves, words) => {
  const board = { rule: "freestyle", width: 15, height: 15, opening: null };
  const play = new Play({ ...board, players: ["human", "human"], minutes: 0, incrementSeconds: 0, thinkSeconds: 1 });
  for (const point of moves.split(" ")) play.act(point, 0);
  expect(play.explain()?.sentences.map(translator("en")).join(" ")).toBe(words);
});
