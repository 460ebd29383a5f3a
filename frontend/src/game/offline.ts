import { signal } from "@preact/signals";
import { sendSavedActions } from "./saved";

const CACHE = "yukon-table";

export const isOnline = signal(navigator.onLine);

/** Sends actions left over from an earlier visit, now and whenever the network returns. */
export function resumeOffline(): void {
  sendSavedActions();
  addEventListener("online", sendSavedActions);
  addEventListener("pagehide", sendSavedActions);
  for (const change of ["online", "offline"]) {
    addEventListener(change, () => {
      isOnline.value = navigator.onLine;
    });
  }
}

/**
 * Stores the page and the files that it has loaded, for the service worker to answer with when a
 * game is reloaded offline. Browsers offer this only over HTTPS and on localhost.
 */
export async function keepTableOffline(): Promise<void> {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register("/sw.js", { scope: "/game/" });
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const assets = loaded.filter((url) => url.includes(`${import.meta.env.BASE_URL}assets/`));
  const wanted = new Set([`${location.origin}/`, ...assets]);
  const cache = await caches.open(CACHE);
  await cache.addAll([...wanted]);
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
}
