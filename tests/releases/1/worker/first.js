// All that the release's page did with its service worker: keepTableOffline, without its types.
await navigator.serviceWorker.register("/sw.js", { scope: "/game/" });
const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
const assets = loaded.filter((url) => url.includes("/static/app/assets/"));
const wanted = new Set([`${location.origin}/`, ...assets]);
const cache = await caches.open("yukon-table");
await cache.addAll([...wanted]);
for (const request of await cache.keys()) {
  if (!wanted.has(request.url)) await cache.delete(request);
}
await navigator.serviceWorker.ready;
document.body.append("The first release");
