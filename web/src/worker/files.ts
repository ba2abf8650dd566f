import { type Listed, type Message, type Reading, Source, Study, type StudyView, write } from "../../generated/core";
import { replaceStudy, source } from "./held";
import { lend } from "./slot";

/** Takes a file or pasted text, for the functions below. Pasted moves, which state nothing, are read `forMoves`. */
export async function take(input: File | string, reading: Reading, forMoves = reading): Promise<void> {
  if (typeof input === "string") source.value = new Source(new TextEncoder().encode(input));
  else source.value = new Source(new Uint8Array(await input.arrayBuffer()), input.name);
  source.value.readAs(source.value.isPastedMoves() ? forMoves : reading);
}

export function sample(): string {
  return source.value.sample();
}

export function list(most: number): Listed[] {
  return source.value.list(most);
}

/** Puts a game on the analysis board. Without an `index` it does so only if there is just one. */
export function open(index: number | undefined): { count: number; view?: StudyView } {
  let opened: Study;
  try {
    opened = Study.open(source.value, index ?? 0);
  } catch (error) {
    // A damaged first game does not keep the user from the others.
    const isDamage = index === undefined && !(error instanceof Error) && (error as Message).key !== "cause.undecodable";
    const count = isDamage ? source.value.count() : 0;
    if (count > 1) return { count };
    throw error;
  }
  const count = opened.count;
  if (index === undefined && count > 1) {
    opened.free();
    return { count };
  }
  return { count, view: replaceStudy(opened) };
}

/** The games that can be read, and the causes for the others. */
export function all(): { games: { view: StudyView; sgf: string }[]; faults: Message[] } {
  const faults: Message[] = [];
  const studies = Study.allOf(source.value, (fault: Message) => faults.push(fault));
  return { games: studies.map((one) => lend(one, () => ({ view: one.view(), sgf: one.sgf() }))), faults };
}

/** Whether each of these records can be opened. */
export function areSound(sgfs: string[]): boolean[] {
  return sgfs.map((sgf) => {
    try {
      Study.resume(sgf).free();
      return true;
    } catch (error) {
      if (error instanceof Error) throw error;
      return false;
    }
  });
}

export function save(sgfs: string[], name: string, encoding: string): { bytes: Uint8Array; remarks: Message[] } {
  return lend(write(sgfs, name, encoding), (file) => ({ bytes: file.bytes(), remarks: file.remarks() }));
}
