import { cardOf, SUITS, suitOf } from "./cards";
import { FOUNDATION, isLegal, type Move } from "./moves";
import { findCard, type Position, pileAt } from "./position";

/** A move told by places alone, so that it can be undone and redone without knowing its cards. */
export interface Step {
  readonly source: number;
  readonly target: { readonly pile: number } | { readonly suit: number };
  readonly count: number;
  readonly turnsCard: boolean;
}

/** The step that a move makes, or null if the move is illegal. */
export function stepFor(position: Position, move: Move): Step | null {
  const spot = findCard(position, move.card);
  if (!spot || !isLegal(position, move)) return null;
  const { cards, down } = pileAt(position, spot.pile);
  return {
    source: spot.pile,
    target: move.target === FOUNDATION ? { suit: suitOf(move.card) } : { pile: move.target },
    count: cards.length - spot.index,
    turnsCard: down > 0 && spot.index === down,
  };
}

/** The move that a step makes from a position. */
export function moveFor(position: Position, { source, target, count }: Step): Move | null {
  const card = pileAt(position, source).cards.at(-count);
  return card ? { card, target: "suit" in target ? FOUNDATION : target.pile } : null;
}

export function takeStep(position: Position, { source, target, count, turnsCard }: Step): Position {
  const { cards, down } = pileAt(position, source);
  const piles = [...position.piles];
  piles[source] = { cards: cards.slice(0, -count), down: down - Number(turnsCard) };
  if ("suit" in target) return { ...addHome(position, target.suit, 1), piles };
  const base = pileAt(position, target.pile);
  piles[target.pile] = { ...base, cards: [...base.cards, ...cards.slice(-count)] };
  return { ...position, piles };
}

export function undoStep(position: Position, { source, target, count, turnsCard }: Step): Position {
  const origin = pileAt(position, source);
  const down = origin.down + Number(turnsCard);
  const piles = [...position.piles];
  if ("suit" in target) {
    const card = cardOf(position.foundations[target.suit] ?? 0, target.suit);
    piles[source] = { cards: [...origin.cards, card], down };
    return { ...addHome(position, target.suit, -1), piles };
  }
  const base = pileAt(position, target.pile);
  piles[source] = { cards: [...origin.cards, ...base.cards.slice(-count)], down };
  piles[target.pile] = { ...base, cards: base.cards.slice(0, -count) };
  return { ...position, piles };
}

function addHome(position: Position, suit: number, change: number): Position {
  const foundations = position.foundations.map((home, at) => (at === suit ? home + change : home));
  return { ...position, foundations };
}

/** Reads the server's trail: source pile, target pile or suit, card count, and "+" for a turn. */
export function parseTrail(trail: string): Step[] {
  return (trail.match(/.{5}/g) ?? []).map((text) => {
    const suit = SUITS.toLowerCase().indexOf(text.charAt(1));
    return {
      source: Number(text[0]) - 1,
      target: suit < 0 ? { pile: Number(text[1]) - 1 } : { suit },
      count: Number(text.slice(2, 4)),
      turnsCard: text[4] === "+",
    };
  });
}
