import { api, isPassing, type Schemas, unwrap } from "../api/client";
import { type Ledger, ledgerOf } from "./ledger";
import { dropOldGames, savedGames } from "./saved";
import { type Game, type GameServer, siteServer } from "./server";

export type NewGame = Schemas["NewGameRequest"];

/** What a table starts from. */
export interface Opening {
  server: GameServer;
  ledger: Ledger;
  /** The player has just asked for this game, as opposed to coming back to it. */
  isNew: boolean;
}

let justDealt: Ledger | null = null;

/** The address of a game's table, which will open on this game without fetching it again. */
export function tableOf(game: Game): string {
  justDealt = ledgerOf(game);
  return `/game/${game.id}`;
}

/** Deals a game, and returns the address of its table. */
export async function dealGame(body: NewGame): Promise<string> {
  return tableOf(await unwrap(api.POST("/api/v1/games", { body })));
}

export async function openGame(id: string, server = siteServer): Promise<Opening> {
  const dealt = justDealt?.game.id === id ? justDealt : null;
  justDealt = null;
  const latest = unsentLedger(id) ?? dealt ?? (await fetchLedger(id, server));
  // Another tab may have moved while the server was asked.
  const ledger = unsentLedger(id) ?? latest;
  savedGames.write(ledger);
  dropOldGames();
  return { server, ledger, isNew: dealt !== null };
}

function unsentLedger(id: string): Ledger | undefined {
  const saved = savedGames.read(id);
  return saved?.actions.length ? saved : undefined;
}

/** The device's copy stands in while the server cannot be had. */
async function fetchLedger(id: string, server: GameServer): Promise<Ledger> {
  try {
    return ledgerOf(await server.fetchGame(id));
  } catch (error) {
    const saved = savedGames.read(id);
    if (saved && isPassing(error)) return saved;
    throw error;
  }
}
