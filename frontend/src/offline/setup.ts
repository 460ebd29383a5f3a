/** Registers the service worker, and sends what was played offline. The rest loads on demand. */

import { effect, signal } from "@preact/signals";
import { onRefresh } from "../api/refresh";
import { convertFirstReleaseGames, dropOldGames, sendSavedActions } from "../game/queue";
import { hadLogin, me, onLeave } from "../session/me";
import { keepStorage, keysStartingWith, recall } from "../session/storage";
import { OFFLINE_GAME, PUSH_ACCOUNT, registerWorker } from "./storage";

/** A newer release is stored, and the next load of a page will be of it. */
export const isOutdated = signal(false);
let isStored = false;

/** Sends what is left from an earlier visit: now, and when the network, site or login returns. */
export function resumeOffline(): void {
  convertFirstReleaseGames();
  sendSavedActions();
  onRefresh(sendSavedActions);
  onLeave(() => dropOldGames(0));
  addEventListener("pagehide", sendSavedActions);
  // `me` is fetched at every refresh, so this runs whenever the site answers one.
  effect(() => {
    if (me.value) followAccount(me.value.account, hadLogin.value);
  });

  const workerAddress = () => navigator.serviceWorker?.controller?.scriptURL;
  let lastAddress = workerAddress();
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    // A new address is the first worker, or a change of language.
    if (workerAddress() === lastAddress) isOutdated.value = true;
    lastAddress = workerAddress();
  });
}

function followAccount(account: number | null, mayReturn: boolean): void {
  if (keysStartingWith(OFFLINE_GAME).length) {
    import("./upload").then(({ uploadGames }) => uploadGames(), ignore);
  }
  // An expired login keeps its push subscription. A logout does not.
  if (recall(PUSH_ACCOUNT) !== null && (account !== null || !mayReturn)) {
    import("./push").then(({ followOwner }) => followOwner(account)).catch(ignore);
  }
  if (isStored) storeApp().catch(ignore);
}

/**
 * After a wait, stores the app and some deals for when there is no network, and updates them.
 * Browsers offer this only over HTTPS and on localhost. Returns how to cancel the wait.
 */
export function keepOfflineAfter(ms: number): () => void {
  const timer = setTimeout(() => storeApp().catch(ignore), ms);
  return () => clearTimeout(timer);
}

async function storeApp(): Promise<void> {
  isStored = true;
  const registration = await registerWorker();
  await navigator.serviceWorker.ready;
  (await import("./deals")).fetchMissingDeals();
  if (matchMedia("(display-mode: standalone)").matches) keepStorage();
  await checkRelease(registration);
}

/** Playing online goes just as well where any of this fails, and the next refresh tries again. */
function ignore(): void {}

const RELEASE_CHECK_MS = 10 * 60_000;

let checkedAt = Date.now();

async function checkRelease(registration: ServiceWorkerRegistration): Promise<void> {
  await activation(registration);
  const script = document.querySelector<HTMLScriptElement>("script[type=module]");
  registration.active?.postMessage(script?.getAttribute("src"));
  // A browser looks for a new release when a page loads, but an installed app is mostly resumed.
  if (Date.now() - checkedAt > RELEASE_CHECK_MS) {
    await registration.update();
    checkedAt = Date.now();
  }
}

function activation({ active, installing, waiting }: ServiceWorkerRegistration): Promise<void> {
  const worker = installing ?? waiting;
  return new Promise((resolve) => {
    if (active) resolve();
    worker?.addEventListener("statechange", () => worker.state === "activated" && resolve());
  });
}
