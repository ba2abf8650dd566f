import { X } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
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

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, submit, fault, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it gives the focus back.
    return () => element?.close();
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
