// A button often gives way to something else, which the second half of a double tap or click would then press.

/** Two taps are a double one within these. A mouse counts its own clicks, by the user's settings. */
const DOUBLE_TAP = { ms: 400, pixels: 30 };

interface Press {
  control: Element;
  name: string;
  x: number;
  y: number;
  time: number;
}

/** From now on the second half counts only on the same button, such as Forward, and never submits a form again. */
export function guardAgainstDoubleTaps(): void {
  let first: Press | undefined;
  let isMouse = true;
  let isSecond = false;

  const begin = (event: PointerEvent): void => {
    isMouse = event.pointerType === "mouse";
    isSecond = !isMouse && first !== undefined && follows(event, first);
  };
  const judge = (event: MouseEvent): void => {
    if (event.type === "mousedown" && isMouse) isSecond = event.detail > 1;
    const isByKey = event.type === "click" && event.detail === 0;
    if (isByKey) return;
    const press = pressOf(event);
    if (first && isSecond && !repeats(press, first)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      first = press;
    }
  };
  addEventListener("pointerdown", begin, true);
  for (const type of ["mousedown", "pointerup", "click"] as const) addEventListener(type, judge, true);
}

function pressOf({ target, clientX, clientY, timeStamp }: MouseEvent): Press | undefined {
  const control = target instanceof Element ? target.closest("button, a") : null;
  if (!control) return undefined;
  const name = control.getAttribute("aria-label") ?? control.textContent ?? "";
  return { control, name, x: clientX, y: clientY, time: timeStamp };
}

function follows({ clientX, clientY, timeStamp }: MouseEvent, { x, y, time }: Press): boolean {
  return timeStamp - time < DOUBLE_TAP.ms && Math.hypot(clientX - x, clientY - y) < DOUBLE_TAP.pixels;
}

function repeats(press: Press | undefined, first: Press): boolean {
  return press?.control === first.control && press.name === first.name && !press.control.matches("[type=submit]");
}
