/** This browser's push subscription. */

import { t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../api/client";
import { me } from "../session/me";
import { forget, keepStorage, recall, remember } from "../session/storage";
import { PUSH_ACCOUNT, registerWorker } from "./storage";

type Reminders = Schemas["Reminders"];

const NOT_ALLOWED = t`Notifications were not allowed, so nothing was turned on.`;
const NO_SERVICE = t`This browser could not reach its push service. A private window has none, and some browsers have it turned off in their settings.`;
const INSTALL_MS = 60_000;

let isRenewed = false;

/** Why push cannot work here and what to do about it, unless it can. */
export function pushObstacle(): string | null {
  if (!isSecureContext) {
    return t`Browsers allow notifications only over HTTPS, and this site is on plain HTTP. Ask its host for an https address.`;
  }
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // An iPad calls itself a Mac.
    const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints;
    if (!isApple)
      return t`This browser has no notifications. Try another, or a window that is not private.`;
    return matchMedia("(display-mode: standalone)").matches
      ? t`Notifications need iOS 16.4 or later. Update this device in its Settings.`
      : t`On an iPhone or iPad, only the installed app gets notifications. Tap Share, then Add to Home Screen, open the app from there, and come back to this page.`;
  }
  return Notification.permission === "denied"
    ? t`Notifications are blocked for this site. Allow them in the browser's or the phone's settings, then come back.`
    : null;
}

export async function currentSubscription(): Promise<PushSubscription | null> {
  const registration = await navigator.serviceWorker?.getRegistration("/");
  return (await registration?.pushManager?.getSubscription()) ?? null;
}

/** Call it straight from a tap, or Safari will not ask for the permission. */
export async function startPush(key: string): Promise<Reminders> {
  if ((await Notification.requestPermission()) !== "granted") throw new Error(NOT_ALLOWED);
  return subscribe(key);
}

export async function stopPush(): Promise<void> {
  await removeDevice();
  await unsubscribe();
}

/** Before a logout too, while the site still knows whose browser this is. */
export async function removeDevice(): Promise<void> {
  const endpoint = (await currentSubscription())?.endpoint;
  if (endpoint) await unwrap(api.POST("/api/v1/reminders/devices/remove", { body: { endpoint } }));
}

/** Ends the subscription of someone who has logged out, and replaces one that has lapsed. */
export async function followOwner(account: number | null): Promise<void> {
  if (account !== recall(PUSH_ACCOUNT)) return unsubscribe();
  if (isRenewed || Notification.permission !== "granted") return;
  isRenewed = true;
  keepStorage();
  const { devices, push_key } = await unwrap(api.GET("/api/v1/reminders"));
  const subscription = await currentSubscription();
  const key = subscription?.options.applicationServerKey;
  const isLive = key && encode(key) === push_key && devices.includes(subscription.endpoint);
  if (!isLive) await subscribe(push_key);
}

async function subscribe(key: string): Promise<Reminders> {
  const { pushManager } = await installedWorker();
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => Promise.reject(new Error(NO_SERVICE)));
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const body = { endpoint: subscription.endpoint, p256dh, auth };
  const reminders = await unwrap(api.POST("/api/v1/reminders/devices", { body }));
  isRenewed = true;
  remember(PUSH_ACCOUNT, me.peek()?.account);
  // The subscription would be cleared with the service worker.
  keepStorage();
  return reminders;
}

async function installedWorker(): Promise<ServiceWorkerRegistration> {
  await registerWorker();
  return new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then(resolve);
    setTimeout(reject, INSTALL_MS, new Error(t`The app is still being stored. Try again.`));
  });
}

/** If the site was not told, it hears of it from the push service when it next sends. */
async function unsubscribe(): Promise<void> {
  await (await currentSubscription())?.unsubscribe();
  forget(PUSH_ACCOUNT);
  const registration = await navigator.serviceWorker.getRegistration("/");
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
}

function encode(bytes: ArrayBuffer): string {
  const text = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
