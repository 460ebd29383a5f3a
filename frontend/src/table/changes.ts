import { plural, t } from "@lingui/core/macro";
import { cardName } from "../cards/names";
import { type Card, cardOf, DECK, rankOf, suitOf } from "../rules/cards";
import { FOUNDATION, type Move } from "../rules/moves";
import { findCard, type Position, pileAt } from "../rules/position";
import { isFinishedRun } from "../rules/progress";
import { listOf } from "../ui/format";
import { moveName } from "./speech";

/** The difference between two positions, which is what the table animates, sounds and speaks. */
export interface Change {
  /** The cards that went somewhere else, the lowest of each pile first. */
  moved: Move[];
  turnedUp: Card[];
  turnedDown: Card[];
  /** The piles that became one of Yukon Kings' four runs. */
  finishedRuns: number[];
}

export const NO_CHANGE: Change = { moved: [], turnedUp: [], turnedDown: [], finishedRuns: [] };

function whereIs(position: Position, card: Card): string | null {
  if (rankOf(card) <= (position.foundations[suitOf(card)] ?? 0)) return FOUNDATION;
  const spot = findCard(position, card);
  return spot && `${spot.pile}:${spot.index}`;
}

function visibleCards(position: Position): Move[] {
  const inPiles = position.piles.flatMap(({ cards, down }, target) =>
    cards.slice(down).map((card): Move => ({ card, target })),
  );
  const home = position.foundations.flatMap((count, suit) =>
    Array.from(
      { length: count },
      (_, at): Move => ({ card: cardOf(at + 1, suit), target: FOUNDATION }),
    ),
  );
  return [...inPiles, ...home].filter(({ card }) => DECK.includes(card));
}

export function changeBetween(before: Position, after: Position): Change {
  const visible = visibleCards(after);
  return {
    moved: visible.filter(({ card }) => {
      const origin = whereIs(before, card);
      return origin !== null && origin !== whereIs(after, card);
    }),
    turnedUp: visible.map(({ card }) => card).filter((card) => !whereIs(before, card)),
    turnedDown: DECK.filter((card) => whereIs(before, card) && !whereIs(after, card)),
    finishedRuns: after.piles
      .map((_, pile) => pile)
      .filter((pile) => isFinishedRun(after, pile))
      .filter(
        (pile) =>
          !isFinishedRun(before, pile) ||
          pileAt(before, pile).cards[0] !== pileAt(after, pile).cards[0],
      ),
  };
}

export function isEmpty({ moved, turnedUp, turnedDown }: Change): boolean {
  return !moved.length && !turnedUp.length && !turnedDown.length;
}

/** The one move that a change was, or null if it was none or several. */
export function singleMove({ moved }: Change): Move | null {
  const [lead] = moved;
  return lead && moved.every(({ target }) => target === lead.target) ? lead : null;
}

export function changeReading(change: Change): string {
  const { moved, turnedUp, turnedDown, finishedRuns } = change;
  const move = singleMove(change);
  const carried = moved.length - 1;
  const sentences = [
    move && `${moveName(move)}.`,
    carried > 0 &&
      (move
        ? plural(carried, {
            one: "# more card moved with it.",
            other: "# more cards moved with it.",
          })
        : plural({ count: moved.length }, { one: "# card moved.", other: "# cards moved." })),
    turnedUp.length > 0 &&
      t({
        message: `Turned up: ${{ cards: listOf(turnedUp.map(cardName)) }}.`,
        comment: "Spoken: these cards are now face up.",
      }),
    turnedDown.length > 0 &&
      plural(
        { count: turnedDown.length },
        { one: "# card turned face down.", other: "# cards turned face down." },
      ),
    ...finishedRuns.map((pile) =>
      t({
        message: `Pile ${{ pile: pile + 1 }} is a finished run.`,
        comment: "A run is 13 cards in order.",
      }),
    ),
  ];
  return sentences.filter(Boolean).join(" ");
}
