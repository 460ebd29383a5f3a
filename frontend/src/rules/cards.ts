/** A rank and a suit, such as "TH", or "??" for a card that the player has not seen. */
export type Card = string;

export const UNSEEN: Card = "??";
const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const ACE = 1;
export const KING = 13;

export const DECK: readonly Card[] = [...SUITS].flatMap((suit) =>
  [...RANKS].map((rank) => rank + suit),
);

/** 1 for an Ace to 13 for a King, and 0 for an unseen card. */
export function rankOf(card: Card): number {
  return RANKS.indexOf(card.charAt(0)) + 1;
}

/** The suit's place in SUITS, which is also its foundation's. */
export function suitOf(card: Card): number {
  return SUITS.indexOf(card.charAt(1));
}

export function cardOf(rank: number, suit: number): Card {
  return RANKS.charAt(rank - 1) + SUITS.charAt(suit);
}

export function isRed(card: Card): boolean {
  return card[1] === "D" || card[1] === "H";
}
