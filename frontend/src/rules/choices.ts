import { FOUNDATION, formatMove, legalMoves, type Move } from "./moves";
import type { Position } from "./position";
import { makesProgress } from "./progress";
import { moveFor, type Step, undoStep } from "./steps";

/**
 * The player's choices, latest first, each as the number of steps before it. A choice is the last
 * chance to make some progress that was never made: two moves that were both played, in whichever
 * order, are none. It takes only face-up cards to tell.
 */
export function choicesBefore(end: Position, steps: readonly Step[]): number[] {
  const choices: number[] = [];
  const counted = new Set<string>();
  const count = (move: Move) => counted.add(move.card).add(nameOf(move));
  let position = end;
  for (const [depth, step] of [...steps.entries()].reverse()) {
    position = undoStep(position, step);
    const played = moveFor(position, step);
    if (played && makesProgress(position, played)) count(played);
    const missed = legalMoves(position).filter(
      (move) => !counted.has(nameOf(move)) && makesProgress(position, move),
    );
    if (missed.length) choices.push(depth);
    missed.forEach(count);
  }
  return choices;
}

/** Which pile a card goes to is no choice, since it can move on to the other. */
function nameOf(move: Move): string {
  return move.target === FOUNDATION ? formatMove(move) : move.card;
}
