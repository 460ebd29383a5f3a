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
  picture?: ComponentChildren;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** Keeps "pile" and its number on one line. */
function unbroken(words: string): string {
  return words.replace(/(pile|step) (?=\d)/g, "$1\u00a0");
}

/** A message at the table's edge. It covers no card and blocks no move, and it is announced. */
export function Dock({ icon, title, text, picture, onClose, children }: DockProps) {
  useEffect(() => announce(`${title.replace(/\.$/, "")}. ${text ?? ""}`), [title, text]);
  return (
    <section class={icon === "warning" ? "dock urgent night" : "dock night"} aria-label={title}>
      {picture ? <div class="dock-picture">{picture}</div> : <Icon name={icon} />}
      {/* A browser's page translation replaces text nodes, so new text needs a new key. */}
      <div key={title + text} class="dock-words">
        <h2>{unbroken(title)}</h2>
        {text && <p class="soft">{unbroken(text)}</p>}
      </div>
      {children && <div class="dock-actions">{children}</div>}
      {onClose && <IconButton icon="close" label="Dismiss" onClick={onClose} />}
    </section>
  );
}
