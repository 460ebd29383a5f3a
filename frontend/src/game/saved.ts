/** The games that this device keeps. Each has its own key, so that tabs on two games never clash. */

import { forget, keysStartingWith, recall, remember, watch } from "../session/storage";
import { isAhead, type Ledger, ledgerOf } from "./ledger";
import { applyAction, isRunning, playOf } from "./play";
import type { LedgerStore } from "./queue";
import type { Game } from "./server";

const KEY = "game.";
/** The first release kept every game under this key, and its actions without their times. */
const FIRST_RELEASE_KEY = "games";
/** These are kept only so that they can be reloaded offline. */
const MOST_CONFIRMED_GAMES = 5;
/** Actions for a game that is gone can never be sent, so the oldest are let go in the end. */
const MOST_UNSENT_GAMES = 20;

export const savedGames: LedgerStore = {
  read: (id) => (recall(KEY + id) as Ledger | null) ?? undefined,
  write: (ledger) => remember(KEY + ledger.game.id, ledger),
};

export function watchSavedGame(id: string, check: () => void): () => void {
  return watch(KEY + id, check);
}

/** Newest first. */
export function savedLedgers(): Ledger[] {
  const ledgers = keysStartingWith(KEY).flatMap((key) => (recall(key) as Ledger | null) ?? []);
  return ledgers.sort((a, b) => b.receivedAt - a.receivedAt);
}

export function dropOldGames(confirmedToKeep = MOST_CONFIRMED_GAMES): void {
  const ledgers = savedLedgers();
  const old = [
    ...ledgers.filter(({ actions }) => !actions.length).slice(confirmedToKeep),
    ...ledgers.filter(({ actions }) => actions.length).slice(MOST_UNSENT_GAMES),
  ];
  for (const { game } of old) forget(KEY + game.id);
}

/** They stand in until the server's next reply. */
function fieldsAddedSince({ timed }: Game): Partial<Game> {
  const counts = { breaks: 0, max_breaks: 0, how_far: 0, furthest: 0 };
  return { ...counts, may_resign: !timed, may_get_help: true, offline: false };
}

export function convertFirstReleaseGames(): void {
  const found: Record<string, { game: Game; actions: string[] }> = Object(
    recall(FIRST_RELEASE_KEY),
  );
  for (const { game: old, actions } of Object.values(found)) {
    const game = { ...old, ...fieldsAddedSince(old) };
    let play = playOf(game);
    const taken = actions.map((text) => {
      play = applyAction(play, text) ?? play;
      return { text, at: Date.now(), stopsClock: !isRunning(play) };
    });
    const [ledger, known] = [ledgerOf(game, taken), savedGames.read(game.id)];
    if (!known || isAhead(ledger, known)) savedGames.write(ledger);
  }
  forget(FIRST_RELEASE_KEY);
}
