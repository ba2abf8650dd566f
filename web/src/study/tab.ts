import { signal } from "@preact/signals";
import { tool } from "./tools";

export const TABS = ["moves", "edit", "explorer", "opening", "file"] as const;
export type Tab = (typeof TABS)[number];

export const tab = signal<Tab>("moves");

/** A tool is in force only while it can be seen. */
export function showTab(name: Tab): void {
  tab.value = name;
  tool.value = "move";
}
