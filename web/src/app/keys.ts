import { useEffect } from "preact/hooks";

/** Whether a key or a paste belongs to a field or a dialog. */
export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null;
}

/** The shortcuts of a screen, by names such as `h`, `ArrowLeft` and `Control+z`. The table must not change. */
export function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.altKey || isTyping(event)) return;
      const control = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}` : "";
      const action = actions[control + (event.key.length === 1 ? event.key.toLowerCase() : event.key)];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [actions]);
}
