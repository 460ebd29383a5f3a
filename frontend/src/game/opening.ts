import { ApiError, api, type Schemas, unwrap } from "../api/client";
import type { Ledger } from "./queue";
import { savedLedger } from "./saved";
import { fetchGame, type Game } from "./server";

export type NewGame = Schemas["NewGameRequest"];

let justDealt: Game | null = null;

/** The address of a game's table, which will open on this game without fetching it again. */
export function tableOf(game: Game): string {
  justDealt = game;
  return `/game/${game.id}`;
}

/** Deals a game, and returns the address of its table. */
export async function dealGame(body: NewGame): Promise<string> {
  return tableOf(await unwrap(api.POST("/api/v1/games", { body })));
}

/** Where a table starts from: unsent actions, the deal just made, the server, or the device. */
export async function openLedger(id: string): Promise<Ledger> {
  const saved = savedLedger(id);
  const dealt = justDealt;
  justDealt = null;
  if (saved?.actions.length) return saved;
  try {
    return { game: dealt?.id === id ? dealt : await fetchGame(id), actions: [] };
  } catch (error) {
    const isUnreachable = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    if (saved && isUnreachable) return saved;
    throw error;
  }
}
