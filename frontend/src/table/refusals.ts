/** Why the rules refuse a move, in one sentence, and whether the player still needs to be told. */

import { select, t } from "@lingui/core/macro";
import { rankName } from "../cards/names";
import { type Card, cardOf, DECK, isRed, KING, rankOf, suitOf } from "../rules/cards";
import { buildsOn, FOUNDATION, type Target } from "../rules/moves";
import { cardAt, findCard, type Position, pileAt, type Spot } from "../rules/position";
import { VARIANTS, type Variant } from "../rules/variants";
import { preferences } from "../session/preferences";
import { stored } from "../session/storage";
import { listOf } from "../ui/format";

type Naming = (card: Card) => string;

type Need = "uncovered" | "elsewhere" | "orEmpty" | "any";

/** Says that a card needs one of the one or two cards that it builds on. */
function needs(card: string, bases: Card[], name: Naming, need: Need): string {
  const [first = "", second] = bases;
  // In the four-colour deck, only one suit is red and one black.
  const byColour = second && !preferences.peek().four_colours;
  const colour = byColour ? (isRed(first) ? "red" : "black") : "named";
  const [rank, cards] = [rankName(first), listOf(bases.map(name), "or")];
  switch (need) {
    case "uncovered":
      return t({
        message: select(colour, {
          red: `The ${card} needs a red ${rank} with no card on it.`,
          black: `The ${card} needs a black ${rank} with no card on it.`,
          other: `The ${card} needs the ${cards} with no card on it.`,
        }),
        comment:
          "What card must be put on. card and cards are signs (7♥) or spoken names, and rank is Queen or 8. All are nominative, of any gender: '{card}: needed is {rank} of a red suit' will do.",
      });
    case "elsewhere":
      return t({
        message: select(colour, {
          red: `The ${card} needs a red ${rank} in another pile.`,
          black: `The ${card} needs a black ${rank} in another pile.`,
          other: `The ${card} needs the ${cards} in another pile.`,
        }),
        comment:
          "What card must be put on. card and cards are signs (7♥) or spoken names, and rank is Queen or 8. All are nominative, of any gender: '{card}: needed is {rank} of a red suit' will do.",
      });
    case "orEmpty":
      return t({
        message: select(colour, {
          red: `The ${card} needs a red ${rank} or an empty pile.`,
          black: `The ${card} needs a black ${rank} or an empty pile.`,
          other: `The ${card} needs the ${cards} or an empty pile.`,
        }),
        comment:
          "What card must be put on. card and cards are signs (7♥) or spoken names, and rank is Queen or 8. All are nominative, of any gender: '{card}: needed is {rank} of a red suit' will do.",
      });
    default:
      return t({
        message: select(colour, {
          red: `The ${card} needs a red ${rank}.`,
          black: `The ${card} needs a black ${rank}.`,
          other: `The ${card} needs the ${cards}.`,
        }),
        comment:
          "What card must be put on. card and cards are signs (7♥) or spoken names, and rank is Queen or 8. All are nominative, of any gender: '{card}: needed is {rank} of a red suit' will do.",
      });
  }
}

/** Why the card at a spot cannot go to `target` or, without one, anywhere. */
export function whyRefused(position: Position, spot: Spot, name: Naming, target?: Target): string {
  const card = cardAt(position, spot);
  if (!card) return t`A face-down card turns up when no card is on it.`;
  const { variant, foundations } = position;
  const { has_foundations, any_card_fills } = VARIANTS[variant];
  const { cards, down } = pileAt(position, spot.pile);
  const it = name(card);
  const homeRank = (of: Card) => foundations[suitOf(of)] ?? 0;
  const isNextHome = has_foundations && homeRank(card) === rankOf(card) - 1;
  const whyNotHome = () =>
    isNextHome
      ? t`The ${{ card: it }} cannot go home with a card on it.`
      : t({
          message: `The ${{ card: it }} can go home only after the ${{ lower: name(cardOf(rankOf(card) - 1, suitOf(card))) }}.`,
          comment:
            "Both are cards, as signs (7♥) or spoken names, in the nominative. Home is the foundation.",
        });

  if (target === FOUNDATION)
    return has_foundations ? whyNotHome() : t`This game has no foundations.`;
  if (target === spot.pile) return t`The ${{ card: it }} is already in this pile.`;
  const fills = any_card_fills || rankOf(card) === KING;
  if (target !== undefined && !pileAt(position, target).cards.length) {
    return fills
      ? t`A whole pile cannot move to an empty pile.`
      : t`Only a King can move to an empty pile.`;
  }
  if (target === undefined && isNextHome) return whyNotHome();

  const bases = DECK.filter(
    (base) => buildsOn(variant, card, base) && rankOf(base) > homeRank(base),
  );
  const takesGap = fills && spot.index > 0;
  if (!bases.length && takesGap) return t`The ${{ card: it }} needs an empty pile.`;
  if (!bases.length)
    return target === undefined ? whyNotHome() : t`The ${{ card: it }} can only go home.`;

  if (target === undefined) {
    const under = spot.index > down && cards[spot.index - 1];
    if (under && bases.includes(under))
      return t({
        message: `The ${{ card: it }} is already on the ${{ base: name(under) }}.`,
        comment: "Both are cards, as signs (7♥) or spoken names, in the nominative.",
      });
    // A player who can see the card that is needed has to know why it will not do.
    const piles = bases.flatMap((each) => findCard(position, each)?.pile ?? []);
    if (piles.some((pile) => pile !== spot.pile)) return needs(it, bases, name, "uncovered");
    if (piles.length) return needs(it, bases, name, "elsewhere");
  }
  return needs(it, bases, name, takesGap ? "orEmpty" : "any");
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
