import { computed } from "@preact/signals";
import type { Judgement, Message } from "../../generated/core";
import type english from "../locales/en.json";
import { translator } from "../locales/translator";
import { spoken } from "./language";

export type Key = keyof typeof english;

export const locale = computed(() => spoken.value.locale);
const current = computed(() => translator(spoken.value.locale));

export function message(key: Key, args: Message["args"] = {}): Message {
  return { key, args };
}

/** Names a move by its number, its side and its point. */
export function atMove({ number, side, point }: Pick<Judgement, "number" | "side" | "point">): Message {
  return message("study.atMove", { number, side: [message(`side.${side}`)], point });
}

/** A message of the core's, in the user's language. */
export function say(told: Message): string {
  return current.value(told);
}

/** Several sentences. Those that end in a full-width stop need no space after them. */
export function sayAll(sentences: Message[]): string {
  return sentences.map(say).join(" ").replaceAll("。 ", "。");
}

export function t(key: Key, args: Message["args"] = {}): string {
  return say({ key, args });
}

/** The words for one of the core's names, such as a rule's. */
export function named(kind: "rule" | "opening" | "aboutOpening" | "aboutRule" | "encoding", name: string): string {
  return say({ key: `${kind}.${name}`, args: {} });
}

/** `human`, or a level. */
export function playerName(name: string): Message {
  return /^\d+$/.test(name) ? message("player.level", { number: name }) : { key: `player.${name}`, args: {} };
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function compact(count: number): string {
  return count.toLocaleString(locale.value, { notation: "compact" });
}
