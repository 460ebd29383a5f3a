/** What runs for as long as the page is open: reloading stale data, the theme, and scrolling. */

import { t } from "@lingui/core/macro";
import { effect, signal } from "@preact/signals";
import { fetchMe } from "../api/client";
import { noteNetwork } from "../api/connection";
import { refresh } from "../api/refresh";
import { followLogin } from "../session/me";
import { preferences } from "../session/preferences";
import { followDay } from "../session/site";

/** Watches for all that can make a page stale, so that no page has to. */
export function keepFresh(): void {
  noteNetwork(navigator.onLine);
  addEventListener("online", () => noteNetwork(true));
  addEventListener("offline", () => noteNetwork(false));
  document.addEventListener("visibilitychange", () => refresh());
  followDay();
  followLogin();
  followCodeFailures();
}

/** Fails, and leaves the page as it is, while a reload would end on the browser's error page. */
export async function reloadIfReachable(): Promise<void> {
  await fetchMe();
  location.reload();
}

/** Chromium never fetches a module again once it has failed, so a second try takes a reload. */
function followCodeFailures(): void {
  let hasFailed = false;
  addEventListener("vite:preloadError", ({ payload: error }) => {
    error.message = t`You may be offline, or the site was just updated.`;
    if (hasFailed) reloadIfReachable().catch(() => {});
    hasFailed = true;
  });
}

/** Keeps the attributes of `<html>`, which all style sheets read, in step with the settings. */
export function followAppearance(): void {
  const darkQuery = matchMedia("(prefers-color-scheme: dark)");
  const deviceIsDark = signal(darkQuery.matches);
  darkQuery.addEventListener("change", () => {
    deviceIsDark.value = darkQuery.matches;
  });
  effect(() => {
    const { theme, felt, back, four_colours } = preferences.value;
    const deviceTheme = deviceIsDark.value ? "dark" : "light";
    Object.assign(document.documentElement.dataset, {
      theme: theme === "system" ? deviceTheme : theme,
      felt,
      back,
      deck: four_colours ? "four" : "two",
    });
  });
}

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

  function stopRestoring(): void {
    wanted = undefined;
    clearTimeout(loading);
    growth.disconnect();
  }

  function restore(): void {
    stopRestoring();
    if (location.hash && !history.state) return;
    wanted = history.state?.scrollY ?? 0;
    growth.observe(document.body);
    // At the top there is nothing to wait for, beyond the first frame.
    loading = window.setTimeout(stopRestoring, wanted ? LONGEST_LOAD_MS : SETTLE_MS);
  }

  history.scrollRestoration = "manual";
  for (const input of INPUTS)
    addEventListener(input, stopRestoring, { capture: true, passive: true });
  addEventListener("click", save, { capture: true });
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = window.setTimeout(save, SETTLE_MS);
  });
  addEventListener("popstate", restore);
  if (history.state?.scrollY) restore();
}
