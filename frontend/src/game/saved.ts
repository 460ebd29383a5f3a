import { recall, remember } from "../session/storage";
import { type Ledger, MAX_BATCH } from "./queue";
import { deliver } from "./server";

const KEY = "games";
/** Actions for a game that is gone can never be sent, so the oldest are let go in the end. */
const MOST_UNSENT_GAMES = 20;

/** The game last played on this device, and any others with unsent actions, by id. */
function savedLedgers(): Record<string, Ledger> {
  return Object(recall(KEY));
}

export function savedLedger(id: string): Ledger | undefined {
  return savedLedgers()[id];
}

export function saveLedger(ledger: Ledger): void {
  const unsent = Object.entries(savedLedgers()).filter(([, { actions }]) => actions.length);
  remember(KEY, {
    ...Object.fromEntries(unsent.slice(-MOST_UNSENT_GAMES)),
    [ledger.game.id]: ledger,
  });
}

/** Tries once to send what is left unsent of any game, for when no table is open to do it. */
export function sendSavedActions(): void {
  for (const { game, actions } of Object.values(savedLedgers())) {
    if (!actions.length) continue;
    const sent = actions.slice(0, MAX_BATCH);
    deliver(game, sent, true).then((delivery) => {
      const isUnchanged = String(savedLedger(game.id)?.actions) === String(sent);
      if (delivery.outcome !== "failed" && isUnchanged) {
        saveLedger({ game: delivery.game, actions: [] });
      }
    });
  }
}
