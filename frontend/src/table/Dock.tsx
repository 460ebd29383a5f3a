import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { announce } from "./Announcer";
import "./Dock.css";

interface DockProps {
  icon: IconName;
  title: string;
  text?: string | null;
  onClose?: () => void;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** A message at the table's edge. It covers no card and blocks no move, and it is announced. */
export function Dock({ icon, title, text, onClose, children }: DockProps) {
  useEffect(() => announce(`${title.replace(/\.$/, "")}. ${text ?? ""}`), [title, text]);
  return (
    <section class={icon === "warning" ? "dock urgent night" : "dock night"} aria-label={title}>
      <Icon name={icon} />
      <div class="dock-words">
        <h2>{title}</h2>
        {text && <p class="soft">{text}</p>}
      </div>
      {children && <div class="dock-actions">{children}</div>}
      {onClose && <IconButton icon="close" label="Dismiss" onClick={onClose} />}
    </section>
  );
}
