import { finishingLine, isWon } from "../rules/endings";
import { parseMove } from "../rules/moves";
import { type Position, parsePosition } from "../rules/position";
import { parseTrail, type Step, stepFor, takeStep, undoStep } from "../rules/steps";
import type { Game } from "./server";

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
