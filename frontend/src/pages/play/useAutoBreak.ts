import { useEffect } from "preact/hooks";
import { preferences } from "../../session/preferences";
import type { Controls } from "./controls";

/** Takes a break when the page is hidden, if the player has asked for that. */
export function useAutoBreak(controls: Controls): void {
  useEffect(() => {
    const listeners = new AbortController();
    // A reload hides the page too, just after `pagehide`, and should not cost a break.
    let isLeaving = false;
    const noteLeaving = ({ type }: Event) => {
      isLeaving = type === "pagehide";
    };
    addEventListener("pagehide", noteLeaving, listeners);
    addEventListener("pageshow", noteLeaving, listeners);
    const breakIfHidden = () => {
      const isWanted = preferences.value.auto_break && controls.hasBreaks.value;
      if (isWanted && document.hidden && !isLeaving) controls.takeBreak();
    };
    document.addEventListener("visibilitychange", breakIfHidden, listeners);
    return () => listeners.abort();
  }, [controls]);
}
