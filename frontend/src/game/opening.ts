import { api, isPassing, type Schemas, unwrap } from "../api/client";
import { preferences } from "../session/preferences";
import { recall } from "../session/storage";
import { toast } from "../ui/Toasts";
import { type Ledger, ledgerOf } from "./ledger";
import { OFFLINE_DEALS, OFFLINE_GAME } from "./offline";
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

/** On a train a request may hang, where elsewhere it would fail. */
const DEAL_PATIENCE_MS = 5000;

let justDealt: Ledger | null = null;

/** The address of a game's table, which will open on this game without fetching it again. */
export function tableOf(game: Game): string {
  justDealt = ledgerOf(game);
  return `/game/${game.id}`;
}

/** Deals a game, and returns the address of its table. */
export async function dealGame(body: NewGame): Promise<string> {
  const canDealHere = !body.deal && !body.position && recall(OFFLINE_DEALS);
  const signal = canDealHere ? AbortSignal.timeout(DEAL_PATIENCE_MS) : undefined;
  try {
    const game = await unwrap(api.POST("/api/v1/games", { body, signal }));
    // A newcomer did not ask for a fair deal, and so is not told.
    if (body.fair && !game.fair && preferences.value.seen_intro) {
      toast("No guess-free deal was ready. This one can be won, but may need luck.");
    }
    return tableOf(game);
  } catch (error) {
    if (!canDealHere || !isPassing(error)) throw error;
    return tableOf((await import("../offline/deals")).dealFromDevice(body));
  }
}

export async function openGame(id: string): Promise<Opening> {
  const server = recall(OFFLINE_GAME + id)
    ? (await import("../offline/deviceServer")).serverOf(id)
    : siteServer;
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
