import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { announce } from "./speech";

interface DockProps {
  icon: IconName;
  title: string;
  text?: string | null;
  onClose?: () => void;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** Keeps a number on one line with the word before it, as in "pile 4". */
function unbroken(words: string): string {
  return words.replace(/(\p{L}) (?=\d)/gu, "$1\u00a0");
}

export function focusPile(): void {
  document.querySelector<HTMLElement>(".pile-list[tabindex='0']")?.focus({ preventScroll: true });
}

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;
/** The dock that was just pressed, and where. A second tap was not meant for what replaces it. */
const pressed = signal<{ title: string; x: number; y: number } | null>(null);
let pressTimer: number | undefined;

export function isSecondTap({ clientX, clientY }: MouseEvent): boolean {
  const first = pressed.peek();
  return first !== null && Math.hypot(clientX - first.x, clientY - first.y) < DOUBLE_TAP_PX;
}

function notePress(title: string, { target, clientX, clientY }: MouseEvent): void {
  if (!(target as Element).closest("button")) return;
  pressed.value = { title, x: clientX, y: clientY };
  clearTimeout(pressTimer);
  pressTimer = window.setTimeout(() => {
    pressed.value = null;
  }, DOUBLE_TAP_MS);
  // A button that goes away takes the focus with it.
  requestAnimationFrame(() => document.activeElement === document.body && focusPile());
}

/** A message at the table's edge. It covers no card and blocks no move, and it is announced. */
export function Dock({ icon, title, text, onClose, children }: DockProps) {
  useEffect(() => announce(`${title.replace(/[.。]$/, "")}. ${text ?? ""}`), [title, text]);
  return (
    <section
      class={icon === "warning" ? "dock urgent night" : "dock night"}
      aria-label={title}
      data-new={(pressed.value && pressed.value.title !== title) || undefined}
      onClickCapture={(event) => notePress(title, event)}
    >
      <Icon name={icon} />
      {/* A browser's page translation replaces text nodes, so new text needs a new key. */}
      <div key={title + text} class="dock-words">
        <h2>{unbroken(title)}</h2>
        {text && <p class="soft">{unbroken(text)}</p>}
      </div>
      {children && <div class="dock-actions">{children}</div>}
      {onClose && <IconButton icon="close" label={t`Dismiss`} onClick={onClose} />}
    </section>
  );
}
