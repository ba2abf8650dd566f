import { useEffect } from "preact/hooks";
import { call, recoveries } from "./core";
import { route } from "./route";

/** Calls `enter` when a screen is shown, its address changes or the worker has been replaced, and `leave` in between. */
export function useVisit(enter: () => void, leave?: () => void): void {
  const now = route.value;
  const recovery = recoveries.value;
  useEffect(() => {
    enter();
    return () => {
      leave?.();
      call((core) => core.engine.cancel()).catch(() => {});
    };
  }, [now, recovery, enter, leave]);
}

/** Calls `refresh` when the user comes back from another tab or window. */
export function useReturn(refresh: () => void): void {
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [refresh]);
}
