/** What offline play keeps in local storage. The keys and shapes must never change. */

import type { Schemas } from "../api/client";
import type { Game, TakenAction } from "../game/state";
import { language } from "../language/i18n";
import { currentAccount } from "../session/me";
import { forget, keysStartingWith, recall, remember } from "../session/storage";

export const OFFLINE_DEALS = "offline.deals";
export const OFFLINE_GAME = "offline.game.";
export const PUSH_ACCOUNT = "push-account";

export type OfflineDeal = Schemas["OfflineDeal"];

export interface GameRecord {
  readonly deal: OfflineDeal;
  /** Whose it is. Null for a guest's. */
  readonly account: number | null;
  readonly startedAt: number;
  readonly actions: readonly TakenAction[];
  /** The game after those actions. Its position has the face-down cards, and its clock is not kept up. */
  readonly game: Game;
  /** How many of the actions the site has. Null until it has the game. */
  readonly filed: number | null;
  /** Why the site will not take the rest. */
  readonly refusal?: string;
}

export function readRecord(id: string): GameRecord | undefined {
  return (recall(OFFLINE_GAME + id) as GameRecord | null) ?? undefined;
}

export function writeRecord(record: GameRecord): void {
  remember(OFFLINE_GAME + record.game.id, record);
}

/** Changes the stored one, since an action may have been added while the site was asked. */
export function amendRecord(id: string, change: (latest: GameRecord) => Partial<GameRecord>): void {
  const latest = readRecord(id);
  if (latest) writeRecord({ ...latest, ...change(latest) });
}

export function dropRecord(id: string): void {
  forget(OFFLINE_GAME + id);
}

/** Everyone's, oldest first. */
export function allRecords(): GameRecord[] {
  const records = keysStartingWith(OFFLINE_GAME).flatMap(
    (key) => (recall(key) as GameRecord) ?? [],
  );
  return records.sort((a, b) => a.startedAt - b.startedAt);
}

/** A guest's games come along at a login, as those on the site do. */
export function isOwn({ account = null }: { account?: number | null }): boolean {
  return account === null || account === currentAccount();
}

export function isUploaded({ filed, actions }: GameRecord): boolean {
  return filed === actions.length;
}

/** Whether part of it cannot be sent until its own account logs in again. */
export function awaitsLogin(record: GameRecord): boolean {
  return !isOwn(record) && !isUploaded(record) && !record.refusal;
}

/** Another language makes it another worker, which stores that language, now and at each upgrade. */
export function registerWorker(): Promise<ServiceWorkerRegistration> {
  return navigator.serviceWorker.register(`/sw.js?language=${language}`);
}
