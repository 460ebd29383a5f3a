/** Each game's lessons. Their cards are in lessons.json, which a test checks with the solver. */

import { t } from "@lingui/core/macro";
import { FOUNDATION, type Move, parseMove } from "../../rules/moves";
import { type Position, parsePosition, pileAt } from "../../rules/position";
import { VARIANTS, type Variant } from "../../rules/variants";
import setups from "./lessons.json";

interface Words {
  title: string;
  /** What to do on the table. */
  goal: string;
  /** What it teaches. This is also read away from the table, so it names no card there. */
  rule: string;
  /** Why its trap loses the game. */
  trapped?: string;
}

const WORDS: Record<string, Words> = {
  build: {
    title: t`Red on black, black on red`,
    goal: t`Move the red Jack onto the black Queen.`,
    rule: t`A card goes on the next higher card of the other colour.`,
  },
  suit: {
    title: t`Stay in one suit`,
    goal: t`Move the Jack of hearts onto the Queen of the same suit.`,
    rule: t`A card goes only on the next higher card of its own suit.`,
  },
  carry: {
    title: t`Move a covered card`,
    goal: t`Find the covered card that fits on another pile, and move it.`,
    rule: t`You can move any face-up card. The cards on it move with it, in any order.`,
  },
  turn: {
    title: t`Turn up a card`,
    goal: t`Move the card that lies on the face-down cards.`,
    rule: t`A face-down card turns up when no card is on it.`,
  },
  gap: {
    title: t`Fill an empty pile`,
    goal: t`Move the King to an empty pile.`,
    rule: t`Only a King can move to an empty pile.`,
  },
  anyGap: {
    title: t`Fill an empty pile`,
    goal: t`Move the Queen to an empty pile.`,
    rule: t`Any card can move to an empty pile.`,
  },
  home: {
    title: t`Send cards home`,
    goal: t`Move the Ace, then the 2, then the 3 to the empty foundation.`,
    rule: t`Each suit goes to its foundation, from Ace to King. You win when all the cards are there.`,
  },
  runs: {
    title: t`Build four piles`,
    goal: t`Move the 9 of spades in pile 2, to finish the last pile.`,
    rule: t`You win when the cards are in four piles, each in order from King down to Ace.`,
  },
  ace: {
    title: t`Put a King on an Ace`,
    goal: t`No pile is empty. Move the King of diamonds onto a black Ace.`,
    rule: t`A King can also go on an Ace of the other colour.`,
  },
  twins: {
    title: t`Choose between two cards`,
    goal: t`Two red cards fit on pile 2. Move the better one.`,
    rule: t`When two cards fit in one place, it is usually better to move the one that turns up a card.`,
    trapped: t`That card took the only place for the other one. The game could not be won.`,
  },
  wait: {
    title: t`Know when to wait`,
    goal: t`The Queen of spades can go home. Find a better move.`,
    rule: t`Before you send a card home, check that no other card needs to go on it.`,
    trapped: t`The Jack needed that Queen. Without it, the game could not be won.`,
  },
  order: {
    title: t`Look before you move`,
    goal: t`Both Jacks can move. Move the better one.`,
    rule: t`A card cannot move within its own pile. So one move can block another.`,
    trapped: t`That put the other Jack in the same pile as its Queen. The game could not be won.`,
  },
};

export interface Lesson extends Words {
  start: Position;
  /** The moves that finish it, in order. */
  answer: Move[];
  /** A tempting move that loses. A lesson that has one teaches judgement, and not a rule. */
  trap: Move | null;
}

/** A game has each lesson whose `when` agrees with its rules. */
export function lessonsFor(variant: Variant): Lesson[] {
  const rules: Record<string, unknown> = VARIANTS[variant];
  return setups
    .filter(({ when }) => Object.entries(when).every(([flag, value]) => rules[flag] === value))
    .map(({ name, position, answer, trap }) => {
      const words = WORDS[name];
      if (!words) throw new Error(t`The lesson "${name}" has no words.`);
      return {
        ...words,
        start: parsePosition(variant, position),
        answer: answer.flatMap((text) => parseMove(text) ?? []),
        trap: parseMove(trap ?? ""),
      };
    });
}

/** Whether two moves take one card to the same kind of place: home, an empty pile or a card. */
export function isLike(position: Position, move: Move, other: Move): boolean {
  const kind = ({ target }: Move) =>
    target === FOUNDATION ? target : pileAt(position, target).cards.length > 0;
  return move.card === other.card && kind(move) === kind(other);
}
