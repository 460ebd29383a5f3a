/** Each game's lessons. Their cards are in lessons.json, which a test checks with the solver. */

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
    title: "Red on black, black on red",
    goal: "Move the red Jack onto the black Queen.",
    rule: "A card goes on the next higher card of the other colour.",
  },
  suit: {
    title: "Stay in one suit",
    goal: "Move the Jack of hearts onto the Queen of the same suit.",
    rule: "A card goes only on the next higher card of its own suit.",
  },
  carry: {
    title: "Move a covered card",
    goal: "Find the covered card that fits on another pile, and move it.",
    rule: "You can move any face-up card. The cards on it move with it, in any order.",
  },
  turn: {
    title: "Turn up a card",
    goal: "Move the card that lies on the face-down cards.",
    rule: "A face-down card turns up when no card is on it.",
  },
  gap: {
    title: "Fill an empty pile",
    goal: "Move the King to an empty pile.",
    rule: "Only a King can move to an empty pile.",
  },
  anyGap: {
    title: "Fill an empty pile",
    goal: "Move the Queen to an empty pile.",
    rule: "Any card can move to an empty pile.",
  },
  home: {
    title: "Send cards home",
    goal: "Move the Ace, then the 2, then the 3 to the empty foundation.",
    rule: "Each suit goes to its foundation, from Ace to King. You win when all the cards are there.",
  },
  runs: {
    title: "Build four piles",
    goal: "Move the 9 of spades in pile 2, to finish the last pile.",
    rule: "You win when the cards are in four piles, each in order from King down to Ace.",
  },
  ace: {
    title: "Put a King on an Ace",
    goal: "No pile is empty. Move the King of diamonds onto a black Ace.",
    rule: "A King can also go on an Ace of the other colour.",
  },
  twins: {
    title: "Choose between two cards",
    goal: "Two red cards fit on pile 2. Move the better one.",
    rule: "When two cards fit in one place, it is usually better to move the one that turns up a card.",
    trapped: "That card took the only place for the other one. The game could not be won.",
  },
  wait: {
    title: "Know when to wait",
    goal: "The Queen of spades can go home. Find a better move.",
    rule: "Before you send a card home, check that no other card needs to go on it.",
    trapped: "The Jack needed that Queen. Without it, the game could not be won.",
  },
  order: {
    title: "Look before you move",
    goal: "Both Jacks can move. Move the better one.",
    rule: "A card cannot move within its own pile. So one move can block another.",
    trapped: "That put the other Jack in the same pile as its Queen. The game could not be won.",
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
      if (!words) throw new Error(`The lesson "${name}" has no words.`);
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
