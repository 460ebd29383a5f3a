/** Why the rules refuse a move, in one sentence, and whether the player still needs to be told. */

import { rankName } from "../cards/names";
import { type Card, cardOf, DECK, isRed, KING, rankOf, suitOf } from "../rules/cards";
import { buildsOn, FOUNDATION, type Target } from "../rules/moves";
import { cardAt, findCard, type Position, pileAt, type Spot } from "../rules/position";
import { VARIANTS, type Variant } from "../rules/variants";
import { preferences } from "../session/preferences";
import { stored } from "../session/storage";

type Naming = (card: Card) => string;

/** The one or two cards that a card builds on, or undefined if there are none. */
function nameBases([first, second]: Card[], name: Naming): string | undefined {
  if (!first || !second) return first && `the ${name(first)}`;
  // In the four-colour deck, only one suit is red and one black.
  if (preferences.peek().four_colours) return `the ${name(first)} or the ${name(second)}`;
  return `a ${isRed(first) ? "red" : "black"} ${rankName(first)}`;
}

/** Why the card at a spot cannot go to `target` or, without one, anywhere. */
export function whyRefused(position: Position, spot: Spot, name: Naming, target?: Target): string {
  const card = cardAt(position, spot);
  if (!card) return "A face-down card turns up when no card is on it.";
  const { variant, foundations } = position;
  const { has_foundations, any_card_fills } = VARIANTS[variant];
  const { cards, down } = pileAt(position, spot.pile);
  const it = name(card);
  const homeRank = (of: Card) => foundations[suitOf(of)] ?? 0;
  const isNextHome = has_foundations && homeRank(card) === rankOf(card) - 1;
  const whyNotHome = () =>
    isNextHome
      ? `The ${it} cannot go home with a card on it.`
      : `The ${it} can go home only after the ${name(cardOf(rankOf(card) - 1, suitOf(card)))}.`;

  if (target === FOUNDATION)
    return has_foundations ? whyNotHome() : "This game has no foundations.";
  if (target === spot.pile) return `The ${it} is already in this pile.`;
  const fills = any_card_fills || rankOf(card) === KING;
  if (target !== undefined && !pileAt(position, target).cards.length) {
    return fills
      ? "A whole pile cannot move to an empty pile."
      : "Only a King can move to an empty pile.";
  }
  if (target === undefined && isNextHome) return whyNotHome();

  const bases = DECK.filter(
    (base) => buildsOn(variant, card, base) && rankOf(base) > homeRank(base),
  );
  const base = nameBases(bases, name);
  const takesGap = fills && spot.index > 0;
  if (!base && takesGap) return `The ${it} needs an empty pile.`;
  if (!base) return target === undefined ? whyNotHome() : `The ${it} can only go home.`;

  if (target === undefined) {
    const under = spot.index > down && cards[spot.index - 1];
    if (under && bases.includes(under)) return `The ${it} is already on the ${name(under)}.`;
    // A player who can see the card that is needed has to know why it will not do.
    const piles = bases.flatMap((each) => findCard(position, each)?.pile ?? []);
    if (piles.some((pile) => pile !== spot.pile))
      return `The ${it} needs ${base} with no card on it.`;
    if (piles.length) return `The ${it} needs ${base} in another pile.`;
  }
  return takesGap ? `The ${it} needs ${base} or an empty pile.` : `The ${it} needs ${base}.`;
}

/** A player who has made this many moves in a variant knows its rules. */
const MOVES_TO_LEARN = 40;
const movesMade = stored("moves-made", (found): Partial<Record<Variant, number>> => Object(found));

export function isLearning(variant: Variant): boolean {
  return (movesMade.value[variant] ?? 0) < MOVES_TO_LEARN;
}

export function countMove(variant: Variant): void {
  if (isLearning(variant))
    movesMade.update((made) => ({ ...made, [variant]: (made[variant] ?? 0) + 1 }));
}
