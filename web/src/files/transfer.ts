// Files and text on their way between the page and the device.

import type { Reading } from "../../generated/core";
import { notify, tell } from "../app/notices";
import { message } from "../app/words";

/** Reads a record by what it states itself. */
export const AS_STATED: Reading = { rule: null, size: null, encoding: null };

// iOS may collect an input that is not in the document while its picker is open. It accepts any file, since phones
// offer none whose type they do not know.
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
document.body.append(picker);

export function chooseFiles(onFiles: (files: File[]) => void): void {
  // The same file can then be chosen again.
  picker.value = "";
  picker.onchange = () => picker.files?.length && onFiles([...picker.files]);
  picker.click();
}

export function download(contents: Blob, name: string): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Call it at once from a click: Safari opens its clipboard only then, but waits for the `coming` text. The text is
 * shown instead if the browser keeps its clipboard closed.
 */
export async function copy(coming: Promise<string>): Promise<void> {
  const [text, isCopied] = await Promise.all([coming, writeClipboard(coming)]);
  if (isCopied) tell(message("notice.copied"));
  else notify({ messages: [message("notice.notCopied", { text })], isLasting: true });
}

async function writeClipboard(coming: Promise<string>): Promise<boolean> {
  try {
    // Firefox has had no `ClipboardItem` until version 127, and needs none.
    if (typeof ClipboardItem === "undefined") {
      await navigator.clipboard.writeText(await coming);
    } else {
      const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
      await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    }
    return true;
  } catch {
    return false;
  }
}
