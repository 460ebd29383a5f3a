/**
 * The service worker. Each release has a cache of its own, and takes over as soon as that is full.
 * A page that is open keeps running the release that it began with, from that release's cache.
 */

declare const self: ServiceWorkerGlobalScope;
/** Both are filled in by serviceWorker.ts. A file's name holds a hash of its content. */
declare const FILES: string[];
declare const RELEASE: string;

const CACHE_PREFIX = "yukon-";
const CACHE = CACHE_PREFIX + RELEASE;
const ASSETS = "/static/app/assets/";
const LOGOS = /^\/(icons|static\/app)\//;
const SHELL = "/";
const CATALOGUE = /\/text\.([\w-]+)\./;
/** The page names its language when it registers this worker. */
const LANGUAGE = new URL(location.href).searchParams.get("language");
/** Few, so that the page that is being used has most of a slow line. */
const FILES_AT_ONCE = 4;
const ASK_AGAIN_MS = 2000;
/** These need nothing from the server to open. */
const OWN_PAGES = /^\/($|(play|game|learn|settings)(\/|$))/;
const SERVERS_PAGES =
  /^\/((api|_allauth|admin|static|unsubscribe|previews|icons|healthz|livez|metrics)(\/|$)|[^/]*\.)/;

/** All but the catalogues of other languages. */
function isNeeded(file: string): boolean {
  const language = CATALOGUE.exec(file)?.[1];
  if (!language) return true;
  if (LANGUAGE) return language === LANGUAGE;
  // A page of 2.0.0 named none. The next one will go by the browser's languages.
  return ["en", ...navigator.languages].some((tag) => tag.split("-")[0] === language.split("-")[0]);
}

/** Fails if the site is at another release, so that no cache holds parts of two. */
async function fetchShell(): Promise<Response> {
  const headers = LANGUAGE ? { "Accept-Language": LANGUAGE } : undefined;
  const response = await fetch(SHELL, { cache: "no-cache", headers });
  const named = (await response.clone().text()).match(new RegExp(`${ASSETS}[\\w.-]+`, "g"));
  if (response.ok && named?.every((file) => FILES.includes(file))) return response;
  throw new Error("The site's page is not of this release.");
}

async function storeShell(shell: Response): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.add(await linkIn(shell.clone(), "icon"));
  await cache.put(SHELL, shell);
}

/** The site's own logo, or the default, is named only in its page. */
async function linkIn(shell: Response | undefined, relation: string): Promise<string> {
  return (await shell?.text())?.match(`<link rel="${relation}" href="([^"]+)"`)?.[1] ?? "";
}

async function storeRelease(): Promise<void> {
  const shell = await fetchShell();
  const cache = await caches.open(CACHE);
  const files = FILES.filter(isNeeded);
  for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
    await cache.addAll(files.slice(at, at + FILES_AT_ONCE));
  }
  await storeShell(shell);
}

function storedShell(): Promise<Response | undefined> {
  return caches.match(SHELL, { cacheName: CACHE, ignoreVary: true });
}

/** The page holds the site's name and settings, which can change within a release. */
async function renewShell(): Promise<void> {
  // A browser that is short of space may have emptied the cache.
  if (!(await storedShell())) return storeRelease();
  await storeShell(await fetchShell());
}

async function openPage(event: FetchEvent, path: string): Promise<Response> {
  if (OWN_PAGES.test(path)) {
    const shell = await storedShell();
    event.waitUntil(renewShell().catch(() => {}));
    return shell ?? fetch(event.request);
  }
  const response = await fetch(event.request).catch(() => Response.error());
  const isCutOff =
    [0, 502, 503, 504].includes(response.status) && response.type !== "opaqueredirect";
  return (isCutOff && (await storedShell())) || response;
}

/** Other releases' files go once the only open page is of this one. */
async function dropOtherReleases(script: string): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = self.registration;
  if (pages.length > 1 || !FILES.includes(script) || installing || waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** What this cannot do, such as after the login has ended, the page does at the next visit. */
async function renewSubscription(old?: PushSubscription | null): Promise<void> {
  const reply = await fetch("/api/v1/reminders", { cache: "no-store" });
  if (!reply.ok) return;
  const { devices, push_key }: { devices: string[]; push_key: string } = await reply.json();
  // Whoever is logged in now may not have asked for it. Firefox before 137 does not name the old.
  if (old ? !devices.includes(old.endpoint) : devices.length === 0) return;
  const { pushManager } = self.registration;
  const fresh =
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: push_key }));
  const post = (route: string, body: object) =>
    fetch(`/api/v1/reminders/${route}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": reply.headers.get("X-CSRFToken") ?? "",
      },
      body: JSON.stringify(body),
    });
  const { ok } = await post("devices", { endpoint: fresh.endpoint, ...fresh.toJSON().keys });
  if (ok && old && old.endpoint !== fresh.endpoint) {
    await post("devices/remove", { endpoint: old.endpoint });
  }
}

/**
 * Chromium stops the old worker first. A request at that moment starts it again, and it then stays
 * until it has been idle for 30 s, unless this one asks again. Such a request is likely, since a
 * page's `register` returns just then.
 */
function takeOver(): Promise<void> {
  setTimeout(() => self.skipWaiting(), ASK_AGAIN_MS);
  return self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(storeRelease().then(takeOver)));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(dropOtherReleases(event.data)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith(ASSETS) || (request.destination === "image" && LOGOS.test(pathname))) {
    const cacheName = pathname.startsWith(ASSETS) ? undefined : CACHE;
    const stored = caches.match(request, { cacheName, ignoreVary: true });
    event.respondWith(stored.then((response) => response ?? fetch(request)));
  } else if (request.mode === "navigate" && !SERVERS_PAGES.test(pathname)) {
    event.respondWith(openPage(event, pathname));
  }
});

self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data?.json() ?? {};
  const show = async () => {
    const icon = await linkIn(await storedShell(), "apple-touch-icon");
    await self.registration.showNotification(title, { body, tag, icon, data: path });
  };
  event.waitUntil(show());
});

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renewSubscription(event.oldSubscription));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});

export type {};
