import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "./Button";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered: a sheet on phones, a card elsewhere. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const beganOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing before removal hands the focus back to the control that opened it.
    return () => element?.close();
  }, []);
  useLayoutEffect(() => {
    const element = dialog.current;
    // Only the backdrop targets the dialog itself. A drag that ends there is not a click on it.
    const listening = new AbortController();
    const { signal } = listening;
    element?.addEventListener(
      "pointerdown",
      ({ target }) => {
        beganOutside.current = target === element;
      },
      { signal },
    );
    element?.addEventListener(
      "click",
      ({ target }) => beganOutside.current && target === element && onClose(),
      { signal },
    );
    return () => listening.abort();
  }, [onClose]);
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={titleId} onCancel={onClose}>
      <div class="dialog-body stack">
        <div class="dialog-head">
          <h2 key={title} id={titleId}>
            {title}
          </h2>
          <IconButton icon="close" label={t`Close`} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The confirming button's label, such as "Resign". */
  action: string;
  danger?: boolean;
  onConfirm: () => void;
}

/** Asks first. The focus starts on Cancel, so that a stray Enter does no harm. */
export function Confirm({ title, action, danger, onConfirm, onClose, children }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="soft">{children}</p>
      <div class="actions">
        <Button autofocus onClick={onClose}>
          {t`Cancel`}
        </Button>
        <Button kind={danger ? "danger" : "primary"} onClick={onConfirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
