/** The games that this device dealt itself. */

import type { Schemas } from "../api/client";
import type { TakenAction } from "../game/ledger";
import { currentAccount, OFFLINE_GAME } from "../game/offline";
import type { Game } from "../game/server";
import { forget, keysStartingWith, recall, remember } from "../session/storage";

export type OfflineDeal = Schemas["OfflineDeal"];

export interface GameRecord {
  readonly deal: OfflineDeal;
  /** Whose it is. Null for a guest's. */
  readonly account: number | null;
  readonly startedAt: number;
  readonly actions: readonly TakenAction[];
  /** Where they lead. Its position has the face-down cards, and its clock is not kept up. */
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
export function isOwn({ account }: GameRecord): boolean {
  return account === null || account === currentAccount();
}

export function isFiled({ filed, actions }: GameRecord): boolean {
  return filed === actions.length;
}
