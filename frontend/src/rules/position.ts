import { type Card, KING, SUITS, suitOf, UNSEEN } from "./cards";
import { VARIANTS, type Variant } from "./variants";

export interface Pile {
  /** Bottom card first. A card that has just turned up stays UNSEEN until the server names it. */
  readonly cards: readonly Card[];
  /** How many of them are face down. */
  readonly down: number;
}

export interface Position {
  readonly variant: Variant;
  readonly piles: readonly Pile[];
  /** How many cards are home, by suit. */
  readonly foundations: readonly number[];
}

/** A place in a pile. Both numbers count from 0. */
export interface Spot {
  readonly pile: number;
  readonly index: number;
}

export const PILE_COUNT = 7;
const EMPTY_PILE: Pile = { cards: [], down: 0 };

export function pileAt(position: Position, pile: number): Pile {
  return position.piles[pile] ?? EMPTY_PILE;
}

/** The card at a spot, if the player can see it. */
export function cardAt(position: Position, spot: Spot): Card | null {
  const { cards, down } = pileAt(position, spot.pile);
  const card = cards[spot.index] ?? UNSEEN;
  return spot.index < down || card === UNSEEN ? null : card;
}

export function findCard(position: Position, card: Card): Spot | null {
  for (const [pile, { cards, down }] of position.piles.entries()) {
    const index = cards.indexOf(card, down);
    if (index >= 0) return { pile, index };
  }
  return null;
}

export function awaitsTurnedCard(position: Position): boolean {
  return position.piles.some(({ cards, down }) => cards.includes(UNSEEN, down));
}

/** A missing card may be home or face down, so text with "??" needs its foundations given. */
export function parsePosition(
  variant: Variant,
  text: string,
  foundations?: readonly number[],
): Position {
  const piles = text.split("/").map((part) => {
    const words = part.trim().split(/\s+/);
    return {
      cards: words.filter((word) => word.length === 2),
      down: VARIANTS[variant].hides_cards ? Math.max(words.indexOf("|"), 0) : 0,
    };
  });
  return { variant, piles, foundations: foundations ?? countAbsent(piles) };
}

function countAbsent(piles: readonly Pile[]): number[] {
  const inPlay = piles.flatMap((pile) => pile.cards);
  return [...SUITS].map((_, suit) => KING - inPlay.filter((card) => suitOf(card) === suit).length);
}

export function formatPosition({ piles }: Position): string {
  const formatPile = ({ cards, down }: Pile) =>
    (down ? cards.toSpliced(down, 0, "|") : cards).join(" ") || "-";
  return piles.map(formatPile).join(" / ");
}
