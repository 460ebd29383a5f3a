/** Cards in words. A name is in the nominative, so a sentence must not need another case of it. */

import { select, t } from "@lingui/core/macro";
import { type Card, suitOf, UNSEEN } from "../rules/cards";

const [A, J, Q, K] = t({
  message: "A J Q K",
  comment:
    "The letters on an Ace, a Jack, a Queen and a King. Cards can show only A B D J K Q R V В Д К Т.",
}).split(" ");
const SIGNS: Record<string, string | undefined> = { A, T: "10", J, Q, K };

/** "Q" or "10": what the card's corner shows. */
export function rankSign(card: Card): string {
  return SIGNS[card.charAt(0)] ?? card.charAt(0);
}

/** "10♥". The selector after the sign keeps a phone from drawing it as an emoji. */
export function cardSign(card: Card): string {
  return `${rankSign(card)}${"♣♦♥♠".charAt(suitOf(card))}\ufe0e`;
}

/** "Queen" or "10" */
export function rankName(card: Card): string {
  const rank = card.charAt(0).replace("T", "10");
  return t({
    message: select(rank, { A: "Ace", J: "Jack", Q: "Queen", K: "King", other: `${rank}` }),
    comment: "A card's rank, in the nominative. Cases for 2 to 10 can be added.",
  });
}

/** "hearts", for a place in SUITS. */
export function suitName(suit: number): string {
  return [t`clubs`, t`diamonds`, t`hearts`, t`spades`][suit] ?? "";
}

/** "Queen of hearts" */
export function cardName(card: Card): string {
  if (card === UNSEEN) return t`a card turning up`;
  const [rank, suit] = [rankName(card), card.charAt(1)];
  return t({
    message: select(suit, {
      C: `${rank} of clubs`,
      D: `${rank} of diamonds`,
      H: `${rank} of hearts`,
      other: `${rank} of spades`,
    }),
    comment: "A card's name for screen readers, in the nominative.",
  });
}
