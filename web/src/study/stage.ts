// The opening rule to advise under, and what has happened under it besides the stones.

import { batch, computed, signal } from "@preact/signals";
import type { Stage } from "../../generated/core";
import { preference } from "../app/preferences";
import { view } from "./controller";
import { tab } from "./tab";

export const rule = preference("advisedRule", "soosyrv-8");
/** It is 0 until a number is declared. */
export const declared = signal(0);
export const offers = signal("");

const stones = computed(() => view.value?.board.stones.length ?? 0);

/** The most fifth moves that can have been declared by now. */
export const mostDeclared = computed(() => {
  if (rule.value === "yamaguchi" && stones.value >= 3) return 20;
  return rule.value === "soosyrv-8" && stones.value === 4 ? 8 : 0;
});
export const hasOffers = computed(() => rule.value !== "swap2" && stones.value === 4);

/** While its tab is shown, the engine advises on this instead of analysing. */
export const asked = computed((): Stage | undefined => {
  if (tab.value !== "opening") return undefined;
  return {
    rule: rule.value,
    declared: (mostDeclared.value > 0 && declared.value) || null,
    offers: hasOffers.value ? offers.value : "",
  };
});

export function choose(name: string): void {
  batch(() => {
    rule.value = name;
    declared.value = 0;
  });
}
