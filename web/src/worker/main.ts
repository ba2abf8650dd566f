// The worker: the core, and all that takes time. The page calls these functions through Comlink.

import { expose } from "comlink";
import init, { illustration, suggestedLevel } from "../../generated/core";
import coreUrl from "../../generated/core_bg.wasm?packed";
import { addCatalogue } from "../locales/translator";
import { download } from "./download";
import * as drill from "./drill";
import * as explorer from "./explorer";
import * as files from "./files";
import * as play from "./play";
import * as puzzles from "./puzzles";
import * as review from "./review";
import * as study from "./study";
import * as thinking from "./thinking";

const core = {
  async load(onBytes: (bytes: number) => void): Promise<void> {
    await init({ module_or_path: await download(coreUrl, onBytes) });
  },
  ping(): void {},
  addCatalogue,
  illustration,
  suggestedLevel,
  engine: { load: thinking.load, stop: thinking.stop, cancel: thinking.cancel, bench: thinking.bench },
  drill,
  explorer,
  files,
  play,
  puzzles,
  review,
  study,
};

export type Core = typeof core;

expose(core);
