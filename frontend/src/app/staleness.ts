import { fetchMe } from "../api/client";
import { noteNetwork } from "../api/connection";
import { refresh } from "../api/freshness";
import { followDay } from "../session/day";
import { followLogin } from "../session/me";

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
    error.message = "You may be offline, or the site was just updated.";
    if (hasFailed) reloadIfReachable().catch(() => {});
    hasFailed = true;
  });
}
