import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "./States";

const SHOWN_MS = 5000;
const message = signal("");
let timer: number | undefined;

/** Shows and announces a passing remark. A new one replaces the last. */
export function toast(text: string): void {
  message.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    message.value = "";
  }, SHOWN_MS);
}

export function Toasts() {
  const bubble = useRef<HTMLParagraphElement>(null);
  const text = message.value;
  // As a popover it lies above any open dialog.
  useLayoutEffect(() => bubble.current?.showPopover?.(), [text]);
  return (
    <div role="status">
      {text && (
        <p key={text} ref={bubble} class="toast night" popover="manual">
          {text}
        </p>
      )}
    </div>
  );
}

/** Does what a button asked for, and says why if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
  }
}
