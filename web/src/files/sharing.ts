// Giving the position on the analysis board to somebody else.

import { call } from "../app/core";
import { complain } from "../app/notices";
import { showsNumbers } from "../app/preferences";
import { address } from "../app/route";
import { queue } from "../study/controller";
import { copy, download } from "./transfer";

/** Pixels of the picture for each of the diagram's own. */
const SCALE = 2;

export function copyMoves(): void {
  const text = queue.attempt(async () => {
    const { setup, moves } = await call((core) => core.study.position());
    // Typed text cannot have both, and SGF can.
    return setup && moves ? call((core) => core.study.positionSgf()) : setup || moves;
  });
  copy(text).catch(complain);
}

export function copyLink(): void {
  const link = queue.attempt(async () => {
    const parts = Object.entries(await call((core) => core.study.position())).filter(([, text]) => text);
    const query = String(new URLSearchParams(parts)).replaceAll("%2F", "/");
    return new URL(`${address("analyse")}?${query}`, location.href).href;
  });
  copy(link).catch(complain);
}

export function savePicture(title: string): void {
  void queue.run(async () => {
    const svg = await call((core) => core.study.svg(showsNumbers.value));
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    await image.decode();
    const canvas = new OffscreenCanvas(SCALE * image.width, SCALE * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    download(await canvas.convertToBlob(), `${stem(title)}.png`);
  });
}

/** A title without the extension that it has if it is a file's name. */
export function stem(title: string): string {
  return title.replace(/\.[a-z]{2,3}(\.gz)?$/i, "");
}
