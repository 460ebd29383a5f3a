/** The little of offline play that every page needs. The rest, in ../offline, loads when wanted. */

import { effect, signal } from "@preact/signals";
import { onRefresh } from "../api/freshness";
import { hadLogin, me } from "../session/me";
import { keysStartingWith, recall, remember } from "../session/storage";
import { toast } from "../ui/Toasts";
import { SendQueue } from "./queue";
import { convertFirstReleaseGames, dropOldGames, savedGames, savedLedgers } from "./saved";
import { deliver, type GameServer } from "./server";

export const OFFLINE_DEALS = "offline.deals";
export const OFFLINE_GAME = "offline.game.";
export const PUSH_ACCOUNT = "push-account";

/** A newer release is stored, and the next load of a page will be of it. */
export const isOutdated = signal(false);
let isKept = false;

/** Who was logged in when the site last said. Null for a guest. */
export function currentAccount(): number | null {
  return recall("account") as number | null;
}

/** Tries once to send what is left unsent of any game, for when no table is open to do it. */
export function sendSavedActions(): void {
  const lasting: GameServer["deliver"] = (game, actions) => deliver(game, actions, true);
  for (const ledger of savedLedgers()) {
    const queue = new SendQueue(ledger, lasting, savedGames, toast);
    queue.send().finally(() => queue.close());
  }
}

/** Sends what is left from an earlier visit: now, and when the network, site or login returns. */
export function resumeOffline(): void {
  convertFirstReleaseGames();
  sendSavedActions();
  onRefresh(sendSavedActions);
  addEventListener("pagehide", sendSavedActions);
  // The site is asked who is playing at every refresh, so this follows each that it answers.
  effect(() => {
    if (me.value) follow(me.value.account, hadLogin.value);
  });

  let hasWorker = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    isOutdated.value = hasWorker;
    hasWorker = true;
  });
}

function follow(account: number | null, mayReturn: boolean): void {
  const last = currentAccount();
  if (last !== null && last !== account) dropOldGames(0);
  remember("account", account);
  if (keysStartingWith(OFFLINE_GAME).length) {
    import("../offline/filing").then(({ fileGames }) => fileGames(), ignore);
  }
  // A login that merely ran out still wants its reminders.
  if (recall(PUSH_ACCOUNT) !== null && (account !== null || !mayReturn)) {
    import("../offline/push").then(({ followOwner }) => followOwner(account)).catch(ignore);
  }
  if (isKept) keep().catch(ignore);
}

/**
 * After a wait, stores the app and some deals for when there is no network, and keeps them up.
 * Browsers offer this only over HTTPS and on localhost. Returns what calls the wait off.
 */
export function keepOfflineAfter(ms: number): () => void {
  const timer = setTimeout(() => keep().catch(ignore), ms);
  return () => clearTimeout(timer);
}

async function keep(): Promise<void> {
  isKept = true;
  const registration = await navigator.serviceWorker.register("/sw.js");
  await navigator.serviceWorker.ready;
  await (await import("../offline/upkeep")).keepUp(registration);
}

/** Playing online goes just as well where any of this fails, and the next refresh tries again. */
function ignore(): void {}
