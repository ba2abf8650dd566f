import { type Added, type Explored, Explorer, type StudyView } from "../../generated/core";
import { replaceStudy, source, study } from "./held";
import { Slot } from "./slot";

const explorer = new Slot<Explorer>();

export function clear(): void {
  explorer.value = new Explorer();
}

/** Adds the games of the file that has been taken. */
export function add(): Added {
  return explorer.value.add(source.value);
}

export function explore(player: string, most: number): Explored {
  return explorer.value.explore(study.value, player, most);
}

export function open(id: number): StudyView {
  return replaceStudy(explorer.value.open(id, study.value));
}
