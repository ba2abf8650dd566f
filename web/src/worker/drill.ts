import { Drill, type DrillCards, type DrillView, type Side } from "../../generated/core";
import { Slot } from "./slot";

const drill = new Slot<Drill>();

/** With a `path`, only the lines after its end are drilled. */
export function open(sgf: string, side: Side, path: number[] | undefined, cards: DrillCards): DrillView {
  drill.value = new Drill(sgf, side, path && Uint32Array.from(path), cards, Date.now());
  return drill.value.view(Date.now());
}

export function play(point: string): DrillView {
  drill.value.play(point, Date.now());
  return drill.value.view(Date.now());
}

export function run(command: "giveUp" | "nextLine" | "practise"): DrillView {
  drill.value[command](Date.now());
  return drill.value.view(Date.now());
}
