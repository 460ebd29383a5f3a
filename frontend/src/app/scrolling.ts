/** Safari refuses more than 100 changes to the history in 30 seconds. */
const SETTLE_MS = 400;
const LONGEST_LOAD_MS = 10_000;
const INPUTS = ["pointerdown", "wheel", "keydown", "click"];

/**
 * Returns to where a page was left, after Back, Forward or a reload. The browser would try only
 * once, while the page is still short for want of its data.
 */
export function restoreScrolling(): void {
  let wanted: number | undefined;
  let settling: number | undefined;
  let loading: number | undefined;
  const growth = new ResizeObserver(() => wanted !== undefined && scrollTo(0, wanted));

  function save(): void {
    const hasMoved = (history.state?.scrollY ?? 0) !== scrollY;
    if (wanted === undefined && hasMoved) history.replaceState({ ...history.state, scrollY }, "");
  }

  function letGo(): void {
    wanted = undefined;
    clearTimeout(loading);
    growth.disconnect();
  }

  function restore(): void {
    letGo();
    if (location.hash && !history.state) return;
    wanted = history.state?.scrollY ?? 0;
    growth.observe(document.body);
    // At the top there is nothing to wait for, beyond the first frame.
    loading = window.setTimeout(letGo, wanted ? LONGEST_LOAD_MS : SETTLE_MS);
  }

  history.scrollRestoration = "manual";
  for (const input of INPUTS) addEventListener(input, letGo, { capture: true, passive: true });
  addEventListener("click", save, { capture: true });
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = window.setTimeout(save, SETTLE_MS);
  });
  addEventListener("popstate", restore);
  if (history.state?.scrollY) restore();
}
