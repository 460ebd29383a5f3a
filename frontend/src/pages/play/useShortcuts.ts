import { useLayoutEffect } from "preact/hooks";
import { preferences, setPreference } from "../../session/preferences";
import { stored } from "../../session/storage";
import { keyOf } from "../../table/keys";
import { toast } from "../../ui/Toasts";
import type { Controls } from "./controls";

/** People who dictate, or whose hands slip, need to be able to turn one-key shortcuts off. */
export const oneKeyShortcuts = stored("one-key-shortcuts", (on) => on !== false);

function toggleSound(): void {
  setPreference("sound", !preferences.value.sound);
  toast(preferences.value.sound ? "Sound on." : "Sound off.");
}

function commandFor(event: KeyboardEvent, controls: Controls): (() => void) | undefined {
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? controls.redo : controls.undo, y: controls.redo }[key];
  }
  if (key === "Escape") return () => controls.advisor.dismiss();
  if (key.startsWith("Arrow")) {
    const pile = document.querySelector<HTMLElement>(".pile-list[tabindex='0']");
    return pile ? () => pile.focus() : undefined;
  }
  if (!oneKeyShortcuts.value) return undefined;
  return {
    u: controls.undo,
    y: controls.redo,
    h: controls.hint,
    p: controls.togglePause,
    n: () => controls.show("new"),
    m: toggleSound,
    "?": () => controls.show("keys"),
  }[key];
}

/** The keys that work wherever the focus is. The piles have their own besides. */
export function useShortcuts(controls: Controls): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.defaultPrevented || event.altKey || controls.dialog.value) return;
      // A page around the table can have dialogs of its own.
      if (document.querySelector("dialog[open]")) return;
      const command = commandFor(event, controls);
      if (!command) return;
      event.preventDefault();
      command();
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [controls]);
}
