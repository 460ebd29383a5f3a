/** Which moves are legal, how to play and undo one, and where a click sends a card. */

import { ACE, type Card, cardOf, isRed, KING, rankOf, SUITS, suitOf, UNSEEN } from "./cards";
import { cardAt, findCard, type Pile, type Position, pileAt, type Spot } from "./position";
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
  if (card === UNSEEN || base === UNSEEN) return false;
  const rules = VARIANTS[variant];
  if (rules.by_suit ? suitOf(card) !== suitOf(base) : isRed(card) === isRed(base)) return false;
  if (rankOf(card) === KING) return rules.king_builds_on_ace && rankOf(base) === ACE;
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

function isLegal(position: Position, { card, target }: Move): boolean {
  const spot = findCard(position, card);
  return spot !== null && targetsFrom(position, spot).includes(target);
}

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

/** Whether a pile starts with a face-up run from King down to Ace. */
export function startsWithRun(variant: Variant, { cards, down }: Pile): boolean {
  const run = cards.slice(0, KING);
  return (
    down === 0 &&
    run.length === KING &&
    run.every((card, index) =>
      index === 0 ? rankOf(card) === KING : buildsOn(variant, card, run[index - 1] ?? UNSEEN),
    )
  );
}

/** Where a click sends the card at a spot, or null if it stays. */
export function autoplayTarget(position: Position, spot: Spot): Target | null {
  const card = cardAt(position, spot);
  const targets = targetsFrom(position, spot);
  if (!card || !targets.length) return null;
  if (targets.includes(FOUNDATION)) return FOUNDATION;
  if (spot.index === 0 && startsWithRun(position.variant, pileAt(position, spot.pile))) return null;

  const isGap = (target: Target) => target !== FOUNDATION && !pileAt(position, target).cards.length;
  const gap = targets.find(isGap);
  const build = targets.find((target) => !isGap(target));
  return (rankOf(card) === KING ? (gap ?? build) : (build ?? gap)) ?? null;
}
