// Lets a game be reloaded offline, from the files that game/offline.ts stored. The network always
// comes first, so a stored file is never stale, and the API is never answered from here.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.mode === "navigate";
  if (!isPage && !new URL(request.url).pathname.startsWith("/static/")) return;
  const stored = async () =>
    (await caches.match(isPage ? "/" : request, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(stored));
});
