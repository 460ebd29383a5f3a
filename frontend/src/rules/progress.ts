/** Whether a game is won, how far it has got, and where the player had a choice. */

import { KING, rankOf, UNSEEN } from "./cards";
import {
  buildsOn,
  FOUNDATION,
  formatMove,
  legalMoves,
  type Move,
  moveFor,
  type Step,
  startsWithRun,
  stepFor,
  takeStep,
  undoStep,
} from "./moves";
import { findCard, type Position, pileAt, type Spot } from "./position";
import { VARIANTS } from "./variants";

/** Whether a pile is one of the four that win Yukon Kings. */
export function isFinishedRun(position: Position, pile: number): boolean {
  const candidate = pileAt(position, pile);
  return (
    !VARIANTS[position.variant].has_foundations &&
    candidate.cards.length === KING &&
    startsWithRun(position.variant, candidate)
  );
}

export function isWon(position: Position): boolean {
  return position.piles.every(({ cards }, pile) => !cards.length || isFinishedRun(position, pile));
}

/**
 * The positions that auto complete passes through, from this one to the win. There are none unless
 * every card is face up and sending cards home is enough.
 */
export function finishingLine(position: Position): Position[] {
  if (position.piles.some(({ down }) => down > 0)) return [];
  const line = [position];
  for (let next = sendLowestHome(position); next; next = sendLowestHome(next)) line.push(next);
  return line.length > 1 && isWon(line.at(-1) ?? position) ? line : [];
}

function sendLowestHome(position: Position): Position | null {
  const [step] = position.piles
    .flatMap(({ cards }) => cards.slice(-1))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap((card) => stepFor(position, { card, target: FOUNDATION }) ?? []);
  return step ? takeStep(position, step) : null;
}

/** 0 at the deal, and 100 at a win and only then. No move lowers it, though an undo may. */
export function howFar(start: Position, position: Position): number {
  if (isWon(position)) return 100;
  const toPlace = outOfPlace(start);
  const placed = toPlace - outOfPlace(position);
  return toPlace && Math.min(Math.floor((100 * placed) / toPlace), 99);
}

/** Whether no move could take this legal move back. */
export function makesProgress(position: Position, { card, target }: Move): boolean {
  const spot = findCard(position, card);
  return target === FOUNDATION || (spot !== null && !fits(position, spot));
}

/** How many cards are neither home nor face up where they fit. */
function outOfPlace(position: Position): number {
  return position.piles.flatMap(({ cards }, pile) =>
    cards.filter((_, index) => !fits(position, { pile, index })),
  ).length;
}

function fits(position: Position, { pile, index }: Spot): boolean {
  const { cards, down } = pileAt(position, pile);
  const card = cards[index] ?? UNSEEN;
  if (index > down) return buildsOn(position.variant, card, cards[index - 1] ?? UNSEEN);
  return down === 0 && (VARIANTS[position.variant].any_card_fills || rankOf(card) === KING);
}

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
