import { type Card, rankOf, suitOf, UNSEEN } from "../rules/cards";
import { FOUNDATION, type Move, type Target } from "../rules/moves";
import type { Position } from "../rules/position";
import { type Change, singleMove } from "./changes";

const RANK_NAMES = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"];
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

export function cardName(card: Card): string {
  if (card === UNSEEN) return "a card turning up";
  return `${RANK_NAMES[rankOf(card) - 1]} of ${SUIT_NAMES[suitOf(card)]}`;
}

export function targetName(target: Target): string {
  return target === FOUNDATION ? "its foundation" : `pile ${target + 1}`;
}

export function moveName({ card, target }: Move): string {
  return `${cardName(card)} to ${targetName(target)}`;
}

export function pileSummary(position: Position, pile: number): string {
  const { cards = [], down = 0 } = position.piles[pile] ?? {};
  const counts = `${down ? `${down} face down, ` : ""}${cards.length - down} face up`;
  return `Pile ${pile + 1}, ${cards.length ? counts : "empty"}`;
}

export function pileReading(position: Position, pile: number): string {
  const { cards = [], down = 0 } = position.piles[pile] ?? {};
  return `${[pileSummary(position, pile), ...cards.slice(down).map(cardName)].join(", ")}.`;
}

export function foundationsReading({ foundations }: Position): string {
  const suits = foundations.map(
    (count, suit) => `${SUIT_NAMES[suit]} ${count ? `up to ${RANK_NAMES[count - 1]}` : "empty"}`,
  );
  return `Foundations: ${suits.join(", ")}.`;
}

export function changeReading(change: Change): string {
  const { moved, turnedUp, turnedDown, finishedRuns } = change;
  const move = singleMove(change);
  const carried = moved.length > 1 ? `, with ${moved.length - 1} more` : "";
  const sentences = [
    move ? moveName(move) + carried : moved.length > 0 && `${moved.length} cards moved`,
    turnedUp.length > 0 && `Turned up ${turnedUp.map(cardName).join(", ")}`,
    turnedDown.length > 0 && `${turnedDown.length} turned face down`,
    ...finishedRuns.map((pile) => `Pile ${pile + 1} is a finished run`),
  ];
  return sentences.flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}
