import { batch, signal } from "@preact/signals";
import { fetchMe, type Schemas } from "../api/client";
import { expire, onRefresh } from "../api/refresh";
import { recall, remember } from "./storage";

export type Me = Schemas["Me"];

/** Who is playing: null until the server has said, and a guest when `username` is null. */
export const me = signal<Me | null>(null);

/** Someone logged in on this device and did not log out. Only they are told to log in again. */
export const hadLogin = signal(false);

/** Where not everyone may sign up, other players' names and results need a login. */
export function seesResults(): boolean {
  return me.value?.signup === "open" || Boolean(me.value?.username);
}

let otherTabs: BroadcastChannel | undefined;

export async function refreshMe(): Promise<Me> {
  const player = await fetchMe();
  const known = me.value;
  if (player.username) remember("had-login", true);
  batch(() => {
    me.value = player;
    hadLogin.value = Boolean(player.username || recall("had-login"));
  });
  if (known && known.username !== player.username) {
    expire();
    otherTabs?.postMessage("login");
  }
  return player;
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
