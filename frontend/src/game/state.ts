/** A game as the page holds it: the server's last reply, and the actions taken since. */

import type { Schemas } from "../api/client";
import { parseMove, parseTrail, type Step, stepFor, takeStep, undoStep } from "../rules/moves";
import { type Position, parsePosition } from "../rules/position";
import { finishingLine, isWon } from "../rules/progress";

export type Game = Schemas["Game"];

/** What the page can work out of a game by itself, ahead of the server. */
export interface Play {
  readonly position: Position;
  /** The moves that can be undone or redone, of which the first `depth` are played. */
  readonly trail: readonly Step[];
  readonly depth: number;
  readonly moves: number;
  readonly undos: number;
  readonly breaksLeft: number;
  readonly status: Game["status"];
  readonly paused: boolean;
}

export function isRunning({ status, paused }: Pick<Play, "status" | "paused">): boolean {
  return status === "playing" && !paused;
}

export function playOf(game: Game): Play {
  const { depth, moves, undos, status, paused } = game;
  const position = parsePosition(game.variant, game.position, game.foundations);
  const breaksLeft = game.max_breaks - game.breaks;
  const trail = parseTrail(game.trail);
  return { position, trail, depth, moves, undos, breaksLeft, status, paused };
}

/** The deal, as far as the player has seen it. */
export function startOf({ position, trail, depth }: Play): Position {
  return trail.slice(0, depth).reduceRight(undoStep, position);
}

/** The play after an action, or null if the action cannot be taken. */
export function applyAction(before: Play, action: string): Play | null {
  if (before.status !== "playing") return null;
  const play = { ...before, paused: action === "pause" };
  const [verb, count = "1"] = action.split(":");
  switch (verb) {
    case "pause":
    case "resume":
      return play.paused === before.paused ? null : play;
    case "break":
      return before.paused || !play.breaksLeft
        ? null
        : { ...play, paused: true, breaksLeft: play.breaksLeft - 1 };
    case "resign":
      return { ...play, status: "resigned" };
    case "undo":
      return takeBack(play, Number(count));
    case "restart":
      return takeBack(play, play.depth);
    case "redo":
      return advance(play);
    case "finish": {
      const position = finishingLine(play.position).at(-1);
      return position ? { ...play, position, status: "won" } : null;
    }
    default: {
      const move = parseMove(action);
      const step = move && stepFor(play.position, move);
      return step && advance({ ...play, trail: [...play.trail.slice(0, play.depth), step] });
    }
  }
}

function advance(play: Play): Play | null {
  const step = play.trail[play.depth];
  if (!step) return null;
  const position = takeStep(play.position, step);
  const status = isWon(position) ? "won" : "playing";
  return { ...play, position, status, depth: play.depth + 1, moves: play.moves + 1 };
}

function takeBack(play: Play, count: number): Play | null {
  if (count < 1 || count > play.depth) return null;
  const depth = play.depth - count;
  const position = play.trail.slice(depth, play.depth).reduceRight(undoStep, play.position);
  return { ...play, position, depth, undos: play.undos + 1 };
}

/** Times are from `Date.now()`, the only clock that outlasts a reload or a sleep. */
export interface TakenAction {
  readonly text: string;
  readonly at: number;
  /** It pauses or ends the game. */
  readonly stopsClock: boolean;
}

/** The last game that the server confirmed, and the actions since. Local storage holds this shape. */
export interface LocalGame {
  readonly game: Game;
  /** The moment of the game's `elapsed_ms`. */
  readonly receivedAt: number;
  readonly actions: readonly TakenAction[];
}

/** For a game that has just arrived. */
export function localGameOf(game: Game, actions: readonly TakenAction[] = []): LocalGame {
  return { game, receivedAt: Date.now(), actions };
}

/** The version that the game will have once the server has every action. */
export function finalVersion({ game, actions }: LocalGame): number {
  return game.version + actions.length;
}

/** Whether one copy has more actions than another or, with as many, more of them confirmed. */
export function isAhead(one: LocalGame, other: LocalGame): boolean {
  const lead = finalVersion(one) - finalVersion(other);
  return (lead || one.game.version - other.game.version) > 0;
}

/** The clock as the server will count it. A timed game's stops only when the server says so. */
export function clockOf({ game, receivedAt, actions }: LocalGame) {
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
