import { useLayoutEffect } from "preact/hooks";
import type { Controls } from "./controls";

/**
 * Makes Back close a dialog and stay in the game, by a second history entry for the same address.
 * The entry is left there when the dialog closes, since removing it would race with whatever the
 * dialog opens. Back with no dialog open passes over it.
 */
export function useBackButton(controls: Controls): void {
  const isOpen = controls.dialog.value !== null;
  useLayoutEffect(() => {
    if (isOpen && !history.state?.overGame) history.pushState({ overGame: true }, "");
  }, [isOpen]);

  useLayoutEffect(() => {
    const { pathname } = location;
    const onPopState = () => {
      if (location.pathname !== pathname || history.state?.overGame) return;
      if (controls.dialog.value) controls.closeDialog();
      else history.back();
    };
    addEventListener("popstate", onPopState);
    return () => removeEventListener("popstate", onPopState);
  }, [controls]);
}
