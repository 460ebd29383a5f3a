/** What screen readers are told. */

import { signal } from "@preact/signals";
import { cardName, rankName, suitName } from "../cards/names";
import { cardOf } from "../rules/cards";
import { FOUNDATION, legalMoves, type Move, type Target } from "../rules/moves";
import type { Position } from "../rules/position";

/** Long enough to be heard. Old lines go, so that they are not found later and mistaken for news. */
const KEPT_MS = 7000;

const lines = signal<{ id: number; text: string }[]>([]);
let nextId = 0;

/** Says something to screen readers, after whatever they are saying now. */
export function announce(text: string): void {
  const id = nextId++;
  lines.value = [...lines.peek().slice(-4), { id, text }];
  setTimeout(() => {
    lines.value = lines.value.filter((line) => line.id !== id);
  }, KEPT_MS);
}

export function Announcer() {
  return (
    <div class="visually-hidden" role="log" aria-label="Announcements" aria-live="polite">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}

export function targetName(target: Target): string {
  return target === FOUNDATION ? "its foundation" : `pile ${target + 1}`;
}

export function moveName({ card, target }: Move): string {
  return `${cardName(card)} to ${targetName(target)}`;
}

export function movesReading(position: Position): string {
  const cards = new Set(legalMoves(position).map(({ card }) => cardName(card)));
  return cards.size ? `These cards can move: ${[...cards].join(", ")}.` : "No card can move.";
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
    (count, suit) =>
      `${suitName(suit)} ${count ? `up to ${rankName(cardOf(count, suit))}` : "empty"}`,
  );
  return `Foundations: ${suits.join(", ")}.`;
}
