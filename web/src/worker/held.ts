// What several parts of the worker share.

import type { Source, Study, StudyView } from "../../generated/core";
import { Slot } from "./slot";
import * as thinking from "./thinking";

/** The study on the analysis board. */
export const study = new Slot<Study>();
/** The file or the text that is being opened. */
export const source = new Slot<Source>();

/** Puts another study on the analysis board, and ends the engine's work on the last. */
export function replaceStudy(next: Study): StudyView {
  thinking.cancel();
  study.value = next;
  return next.view();
}
