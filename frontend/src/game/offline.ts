import { onRefresh } from "../api/freshness";
import { toast } from "../ui/Toasts";
import { SendQueue } from "./queue";
import { convertFirstReleaseGames, savedGames, savedLedgers } from "./saved";
import { deliver, type GameServer } from "./server";

const CACHE = "yukon-table";

/** Tries once to send what is left unsent of any game, for when no table is open to do it. */
export function sendSavedActions(): void {
  const lasting: GameServer["deliver"] = (game, actions) => deliver(game, actions, true);
  for (const ledger of savedLedgers()) {
    const queue = new SendQueue(ledger, lasting, savedGames, toast);
    queue.send().finally(() => queue.close());
  }
}

/** Sends actions left from an earlier visit: now, and when the network, site or login returns. */
export function resumeOffline(): void {
  convertFirstReleaseGames();
  sendSavedActions();
  onRefresh(sendSavedActions);
  addEventListener("pagehide", sendSavedActions);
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
