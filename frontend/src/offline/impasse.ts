/** Stuck and circling, as games/rules/endings.py works them out. */

import { KING, rankOf, UNSEEN } from "../rules/cards";
import { isWon } from "../rules/endings";
import { buildsOn, FOUNDATION, legalMoves, type Move } from "../rules/moves";
import { findCard, type Position, pileAt } from "../rules/position";
import { stepFor, takeStep } from "../rules/steps";
import { VARIANTS } from "../rules/variants";

const CIRCLING_CAP = 400;

/** Whether no move could take this legal move back. */
export function makesProgress(position: Position, { card, target }: Move): boolean {
  const spot = findCard(position, card);
  if (!spot || target === FOUNDATION) return true;
  const { cards, down } = pileAt(position, spot.pile);
  if (spot.index === 0) return !VARIANTS[position.variant].anyCardFillsGap && rankOf(card) !== KING;
  return spot.index === down || !buildsOn(position.variant, card, cards[spot.index - 1] ?? UNSEEN);
}

/** Null where there is a way forward, or the search passed its cap. */
export function impasseOf(position: Position): "stuck" | "circling" | null {
  if (isWon(position)) return null;
  if (!legalMoves(position).length) return "stuck";
  const queue = [position];
  const seen = new Set([arrangement(position)]);
  for (const current of queue) {
    for (const move of legalMoves(current)) {
      const step = stepFor(current, move);
      const after = step ? takeStep(current, step) : current;
      if (makesProgress(current, move) || isWon(after)) return null;
      if (!seen.has(arrangement(after))) queue.push(after);
      seen.add(arrangement(after));
    }
    if (seen.size > CIRCLING_CAP) return null;
  }
  return "circling";
}

/** Which column a pile stands in makes no difference to what can happen. */
function arrangement({ piles }: Position): string {
  const texts = piles.map(({ cards }) => cards.join(""));
  return texts.sort().join("/");
}
