import { ACE, type Card, isRed, KING, rankOf, suitOf, UNSEEN } from "./cards";
import { cardAt, findCard, type Position, pileAt, type Spot } from "./position";
import { VARIANTS, type Variant } from "./variants";

export const FOUNDATION = "F";

/** A pile, counted from 0, or the card's foundation. */
export type Target = number | typeof FOUNDATION;

export interface Move {
  readonly card: Card;
  readonly target: Target;
}

export function formatMove({ card, target }: Move): string {
  return `${card}-${target === FOUNDATION ? target : target + 1}`;
}

export function parseMove(text: string): Move | null {
  const [, card, place] = /^([A2-9TJQK][CDHS])-([1-7F])$/.exec(text) ?? [];
  if (!card) return null;
  return { card, target: place === FOUNDATION ? place : Number(place) - 1 };
}

export function buildsOn(variant: Variant, card: Card, base: Card): boolean {
  if (card === UNSEEN || base === UNSEEN || isRed(card) === isRed(base)) return false;
  if (rankOf(card) === KING) return VARIANTS[variant].king_builds_on_ace && rankOf(base) === ACE;
  return rankOf(card) + 1 === rankOf(base);
}

/** Every place that the card at a spot may go: its foundation first, then piles from the left. */
export function targetsFrom(position: Position, spot: Spot): Target[] {
  const card = cardAt(position, spot);
  if (!card) return [];
  const rules = VARIANTS[position.variant];
  const isTop = spot.index === pileAt(position, spot.pile).cards.length - 1;
  const isNextHome = position.foundations[suitOf(card)] === rankOf(card) - 1;
  const fillsGap = spot.index > 0 && (rules.any_card_fills || rankOf(card) === KING);

  const targets: Target[] = rules.has_foundations && isTop && isNextHome ? [FOUNDATION] : [];
  for (const [pile, { cards }] of position.piles.entries()) {
    const top = cards.at(-1);
    const fits = top ? buildsOn(position.variant, card, top) : fillsGap;
    if (fits && pile !== spot.pile) targets.push(pile);
  }
  return targets;
}

export function legalMoves(position: Position): Move[] {
  return position.piles.flatMap(({ cards }, pile) =>
    cards.flatMap((card, index) =>
      targetsFrom(position, { pile, index }).map((target) => ({ card, target })),
    ),
  );
}

export function isLegal(position: Position, { card, target }: Move): boolean {
  const spot = findCard(position, card);
  return spot !== null && targetsFrom(position, spot).includes(target);
}
