import { batch, signal } from "@preact/signals";
import { api, deviceZone, fetchMe, type Schemas, unwrap } from "../api/client";
import { expire, onRefresh, refresh } from "../api/refresh";
import { recall, remember, stored } from "./storage";

export type Me = Schemas["Me"];

/** Who is playing: null until the server has said, and a guest when `username` is null. */
export const me = signal<Me | null>(null);

/** Someone logged in on this device and did not log out. Only they are told to log in again. */
export const hadLogin = signal(false);

/** Where not everyone may sign up, other players' names and results need a login. */
export function seesResults(): boolean {
  return me.value?.signup === "open" || Boolean(me.value?.username);
}

/** Who was logged in when the site last said, in any tab. Null for a guest. */
export function currentAccount(): number | null {
  return recall("account") as number | null;
}

const lastAccount = stored("account", (found) => found as number | null);
const leaveListeners: ((account: number) => void)[] = [];

/**
 * Calls `clear` when an account's login ends on this device, by a logout or otherwise. It runs in
 * one tab, before anything hears of the next player.
 */
export function onLeave(clear: (account: number) => void): void {
  leaveListeners.push(clear);
}

let otherTabs: BroadcastChannel | undefined;

function noteMe(player: Me): Me {
  const known = me.value;
  if (player.username) remember("had-login", true);
  batch(() => {
    lastAccount.update((last) => {
      if (last !== null && last !== player.account) for (const clear of leaveListeners) clear(last);
      return player.account;
    });
    me.value = player;
    hadLogin.value = Boolean(player.username || recall("had-login"));
  });
  if (known && known.username !== player.username) {
    expire();
    otherTabs?.postMessage("login");
  } else if (known && known.time_zone !== player.time_zone) refresh();
  if (player.account && !player.time_zone) giveFirstZone(player.account);
  return player;
}

const askedForZone = new Set<number>();

/** If this fails the account follows the site's day, until the page is next opened. */
function giveFirstZone(account: number): void {
  if (askedForZone.has(account)) return;
  askedForZone.add(account);
  changeMe({ time_zone: deviceZone() }).catch(() => {});
}

/** How many changes the server has acknowledged, in any tab. */
const changes = stored("account-changes", Number);
let lastChange: Promise<unknown> = Promise.resolve();

/** A reply that crossed a change may be from before it, so the question is asked again. */
export async function refreshMe(): Promise<Me> {
  const before = changes.value;
  const player = await fetchMe();
  return changes.value === before ? noteMe(player) : refreshMe();
}

/** One request at a time, so that changes and their replies arrive in order. */
export function changeMe(body: Schemas["PatchedMeChangeRequest"]): Promise<Me> {
  const send = async () => {
    const player = await unwrap(api.PATCH("/api/v1/me", { body, keepalive: true }));
    changes.update((count) => count + 1);
    return noteMe(player);
  };
  const change = lastChange.then(send, send);
  lastChange = change;
  return change;
}

/** After a logout that the player asked for. */
export function noteLogout(): Promise<Me> {
  remember("had-login", false);
  return refreshMe();
}

/** Keeps `me` true when a login ends, or changes in another tab. */
export function followLogin(): void {
  // A page that needs to know the player asks again, and shows the failure.
  const check = () => refreshMe().catch(() => {});
  otherTabs = new BroadcastChannel("yukon.login");
  otherTabs.onmessage = check;
  onRefresh(() => document.hidden || check(), ["me"]);
  check();
}
