// What choosing a point does on the analysis board.

import { signal } from "@preact/signals";
import type { BoardView, Command } from "../../generated/core";

export const TOOLS = ["move", "black", "white", "letter", "triangle", "square", "circle", "cross"] as const;
export type Tool = (typeof TOOLS)[number];

export const tool = signal<Tool>("move");

/** Each tool but the first takes away what it has put there before. */
export function commandAt(board: BoardView, point: string, chosen: Tool): Command {
  switch (chosen) {
    case "move":
      return { do: "play", point };
    case "black":
    case "white":
      return { do: "setUp", point, side: board.stones.some((stone) => stone.point === point) ? null : chosen };
    case "letter": {
      const used = board.labels.map(([, text]) => text);
      const next = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !used.includes(letter)) ?? "*";
      return { do: "label", point, text: board.labels.some(([at]) => at === point) ? "" : next };
    }
    default:
      return {
        do: "sign",
        point,
        sign: board.signs.some(([at, sign]) => at === point && sign === chosen) ? null : chosen,
      };
  }
}
