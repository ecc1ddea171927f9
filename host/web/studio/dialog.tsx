import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { type Fields, fieldsOf } from "./form.tsx";

export interface DialogProps {
  title: string;
  /** Also on Escape. The caller then stops rendering it. */
  onClose(): void;
  /** Its form is sent by Enter, or by its one button that submits. */
  onSubmit?(fields: Fields): void;
  children: ComponentChildren;
}

/** Open, and modal, for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // This gives the focus back to where it was.
    return () => element?.close();
  }, []);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit?.(fieldsOf(event.target as HTMLFormElement));
  };
  return (
    <dialog class="studio-dialog" ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <h1 id={id}>{title}</h1>
        {children}
        <button type="button" class="quiet close" aria-label="Close" onClick={onClose}>
          ✕
        </button>
      </form>
    </dialog>
  );
}
