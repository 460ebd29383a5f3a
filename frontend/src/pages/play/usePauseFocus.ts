import { useEffect, useRef } from "preact/hooks";

/** A pause removes the piles and a resume its panel. Each hands the focus to the other. */
export function usePauseFocus(paused: boolean): void {
  const wasPaused = useRef(paused);
  useEffect(() => {
    if (paused === wasPaused.current) return;
    wasPaused.current = paused;
    if (document.activeElement !== document.body) return;
    const next = paused ? ".pause-panel button" : ".pile-list[tabindex='0']";
    document.querySelector<HTMLElement>(next)?.focus({ preventScroll: true });
  }, [paused]);
}
