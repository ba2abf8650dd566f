import { useEffect } from "preact/hooks";

/** Whether a key or a paste belongs to a field or a dialog. */
export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null;
}

/** A letter of another script, as on a Russian keyboard, counts as the Latin one in its place. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (code.startsWith("Key") && /^[^\P{Letter}\p{Script=Latin}]$/u.test(key)) return code.slice(3).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/** The shortcuts of a screen, by names such as `h`, `ArrowLeft` and `Control+z`. The table must not change. */
export function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.altKey || isTyping(event)) return;
      const control = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}` : "";
      const action = actions[control + nameOf(event)];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [actions]);
}
