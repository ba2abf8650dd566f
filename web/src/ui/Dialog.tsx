import { X } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { route } from "../app/route";
import { t } from "../app/words";
import { Button } from "./controls";

interface Props {
  title: string;
  onClose: () => void;
  /** The main button, which Enter presses too. */
  submit?: { label: string; run: () => void };
  /** Why that has failed. */
  fault?: string | undefined;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. It asks to be closed when the user goes elsewhere, as with Back. */
export function Dialog({ title, onClose, submit, fault, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const latestOnClose = useRef(onClose);
  latestOnClose.current = onClose;
  useLayoutEffect(() => {
    const element = dialog.current;
    const close = (): void => latestOnClose.current();
    element?.showModal();
    element?.addEventListener("close", close);
    const home = route.peek();
    const unsubscribe = route.subscribe((now) => now !== home && close());
    return () => {
      unsubscribe();
      element?.removeEventListener("close", close);
      // Closing it gives the focus back.
      element?.close();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit?.run();
        }}
      >
        <h2 id={id}>{title}</h2>
        <div class="body">{children}</div>
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        {submit && (
          <button type="submit" class="primary">
            {submit.label}
          </button>
        )}
        <Button isBare label={t("action.close")} icon={X} onClick={onClose} />
      </form>
    </dialog>
  );
}
