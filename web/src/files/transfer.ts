// Files and text on their way between the page and the device.

import type { Reading } from "../../generated/core";
import { notify, tell } from "../app/notices";
import { message } from "../app/words";

/** Reads a record by what it states itself. */
export const AS_STATED: Reading = { rule: null, size: null, encoding: null };

export function chooseFiles(multiple: boolean, onFiles: (files: File[]) => void): void {
  // It accepts any file, since phones offer none whose type they do not know.
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = () => input.files?.length && onFiles([...input.files]);
  input.click();
}

export function download(contents: Blob, name: string): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows the text instead if the browser keeps its clipboard closed. */
export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(message("notice.copied"));
  } catch {
    notify({ messages: [message("notice.notCopied", { text })], isLasting: true });
  }
}
