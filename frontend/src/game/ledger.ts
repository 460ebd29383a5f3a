import { isRunning } from "./play";
import type { Game } from "./server";

/** Moments here are the device's date, the only clock that outlasts a reload or a sleep. */
export interface TakenAction {
  readonly text: string;
  readonly at: number;
  /** It pauses or ends the game. */
  readonly stopsClock: boolean;
}

/** The last game that the server confirmed, and the actions taken since. */
export interface Ledger {
  readonly game: Game;
  /** The moment of the game's `elapsed_ms`. */
  readonly receivedAt: number;
  readonly actions: readonly TakenAction[];
}

/** For a game that has just arrived. */
export function ledgerOf(game: Game, actions: readonly TakenAction[] = []): Ledger {
  return { game, receivedAt: Date.now(), actions };
}

/** The version that the game will have once the server has every action. */
export function finalVersion({ game, actions }: Ledger): number {
  return game.version + actions.length;
}

/** Whether one ledger has more actions than another or, with as many, more of them confirmed. */
export function isAhead(one: Ledger, other: Ledger): boolean {
  const lead = finalVersion(one) - finalVersion(other);
  return (lead || one.game.version - other.game.version) > 0;
}

/** The clock as the server will count it. A timed game's stops only when the server says so. */
export function clockOf({ game, receivedAt, actions }: Ledger) {
  let running = isRunning(game);
  let elapsedMs = game.elapsed_ms;
  let since = receivedAt;
  for (const { at, stopsClock } of game.timed ? [] : actions) {
    if (running) elapsedMs += at - since;
    since = at;
    running = !stopsClock;
  }
  if (running) elapsedMs += Date.now() - since;
  return { elapsedMs: Math.max(elapsedMs, 0), running };
}
