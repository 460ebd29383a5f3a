/** Moves to a foundation that can never cost the game. */

import { DECK, rankOf, suitOf } from "./cards";
import { buildsOn, FOUNDATION, legalMoves, type Move, moveFor, type Step, undoStep } from "./moves";
import type { Position } from "./position";

/** Whether a legal move sends home a card on which nothing still in play could build. */
export function isSafeHome({ variant, foundations }: Position, { card, target }: Move): boolean {
  const isInPlay = (other: string) => rankOf(other) > (foundations[suitOf(other)] ?? 0);
  return (
    target === FOUNDATION &&
    !DECK.some((other) => buildsOn(variant, other, card) && isInPlay(other))
  );
}

export function safeMoves(position: Position): Move[] {
  return legalMoves(position).filter((move) => isSafeHome(position, move));
}

/** Whether the step, taken from this position, is a safe move home. */
export function isSafeStep(position: Position, step: Step | undefined): boolean {
  const move = step && moveFor(position, step);
  return move ? isSafeHome(position, move) : false;
}

/** How many of the steps that led here are the last move and the safe cards that followed it. */
export function lastMoveLength(position: Position, steps: readonly Step[]): number {
  let before = position;
  let count = 0;
  for (const step of steps.toReversed()) {
    before = undoStep(before, step);
    count += 1;
    if (!isSafeStep(before, step)) break;
  }
  return count;
}
