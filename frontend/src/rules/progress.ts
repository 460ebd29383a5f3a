import { KING, rankOf, UNSEEN } from "./cards";
import { isWon } from "./endings";
import { buildsOn, FOUNDATION, type Move } from "./moves";
import { findCard, type Position, pileAt, type Spot } from "./position";
import { VARIANTS } from "./variants";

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
