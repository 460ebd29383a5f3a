import { KING, rankOf, UNSEEN } from "./cards";
import { isWon } from "./endings";
import { buildsOn, FOUNDATION, type Move } from "./moves";
import { cardAt, findCard, type Position } from "./position";
import { VARIANTS } from "./variants";

/** 0 at the deal, and 100 at a win and only then. No move lowers it, though an undo may. */
export function howFar(start: Position, position: Position): number {
  if (isWon(position)) return 100;
  const toPlace = outOfPlace(start);
  const placed = toPlace - outOfPlace(position);
  return toPlace && Math.min(Math.floor((100 * placed) / toPlace), 99);
}

/** How many cards are neither home nor face up where they fit. */
function outOfPlace({ variant, piles }: Position): number {
  const misfits = piles.flatMap(({ cards, down }) =>
    cards.filter((card, index) => {
      if (index > down) return !buildsOn(variant, card, cards[index - 1] ?? UNSEEN);
      return down > 0 || !(VARIANTS[variant].anyCardFillsGap || rankOf(card) === KING);
    }),
  );
  return misfits.length;
}

/** Whether no move could take this legal move back. */
export function makesProgress(position: Position, { card, target }: Move): boolean {
  const spot = findCard(position, card);
  if (!spot || target === FOUNDATION) return true;
  if (spot.index === 0) return !VARIANTS[position.variant].anyCardFillsGap && rankOf(card) !== KING;
  const under = cardAt(position, { ...spot, index: spot.index - 1 });
  return !buildsOn(position.variant, card, under ?? UNSEEN);
}
