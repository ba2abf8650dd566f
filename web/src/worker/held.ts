// What several parts of the worker share.

import type { Source, Study } from "../../generated/core";
import { Slot } from "./slot";

/** The study on the analysis board. */
export const study = new Slot<Study>();
/** The file or the text that is being opened. */
export const source = new Slot<Source>();
