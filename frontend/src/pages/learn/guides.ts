import { t } from "@lingui/core/macro";
import { cardOf, KING, SUITS } from "../../rules/cards";
import type { Variant } from "../../rules/variants";

/** How many shuffles of each game the solver was given. See docs/developers/performance.md. */
export const SHUFFLES = 10_000;

interface Tip {
  title: string;
  text: string;
}

interface Guide {
  /** The percentage of SHUFFLES that the solver won. */
  winnable: number;
  pitch: string;
  /** A few piles that hint at what sets the game apart. */
  emblem: string[];
  goal: { text: string; piles: string[]; label: string };
  tips: Tip[];
}

function run(first: string, second: string): string {
  const card = (depth: number) => cardOf(KING - depth, SUITS.indexOf(depth % 2 ? second : first));
  return Array.from({ length: KING }, (_, depth) => card(depth)).join(" ");
}

const FOUR_RUNS = {
  text: t`Sort the deck into four piles, each running from King down to Ace in alternating colours. Every card must be face up, and the other three piles empty.`,
  piles: [run("S", "H"), "", run("H", "C"), run("C", "D"), "", run("D", "S"), ""],
  label: t`Four piles that run from King to Ace, and three empty ones.`,
};

const ALL_HOME = {
  text: t`Move all 52 cards to the four foundations, one for each suit, from the Ace up to the King.`,
  piles: ["KC", "KD", "KH", "KS"],
  label: t`Four full foundations, each with its King on top.`,
};

const WORK_BACKWARDS: Tip = {
  title: t`Look at the uncovered cards first`,
  text: t`Each uncovered card accepts at most two others. Look at a black 8, then look for the red 7s. That is far quicker than trying every card.`,
};

const HIDDEN_FIRST: Tip = {
  title: t`Turn up hidden cards first`,
  text: t`A move that turns up a card is usually the best. If you can choose, take the pile with the most hidden cards.`,
};

const CHECK_THE_GROUP: Tip = {
  title: t`Check which cards move too`,
  text: t`A card can never move onto its own pile. Before you move a group of cards, check that it does not cover a card that one of them needs.`,
};

const HAVE_A_KING: Tip = {
  title: t`Have a King ready`,
  text: t`Only a King can use an empty pile. If two Kings can, choose the one that covers more cards.`,
};

const KEEP_LEVEL: Tip = {
  title: t`Do not send cards home too early`,
  text: t`A black 6 that has gone home can't hold a red 5. Even a 2 may be worth keeping, as a place to move a covered Ace and the cards on it.`,
};

const FREE_THE_ACES: Tip = {
  title: t`Free the Aces early`,
  text: t`Nothing goes home until its Ace does. Find each one, see which card is lying on it, and make a place for that card.`,
};

export const GUIDES: Record<Variant, Guide> = {
  kings: {
    winnable: 63.5,
    pitch: t`No foundations. Sort all the cards into four piles, from King to Ace.`,
    emblem: ["KS QH JC", "?? AS KH", "?? ?? KD"],
    goal: FOUR_RUNS,
    tips: [
      HIDDEN_FIRST,
      WORK_BACKWARDS,
      {
        title: t`When two cards fit, choose carefully`,
        text: t`No card ever leaves the table, so a place that you fill may stay filled. When both red 7s could go on a black 8, move the one that frees more.`,
      },
      CHECK_THE_GROUP,
      {
        title: t`Use Aces to move Kings`,
        text: t`A King can go on an uncovered Ace, so it does not always need an empty pile. If the King was at the bottom of its pile, that pile becomes empty.`,
      },
      {
        title: t`Go back further than you think`,
        text: t`The move that loses a game often comes long before the last move. You can always undo, and the review shows which move it was.`,
      },
    ],
  },
  hard: {
    winnable: 89.5,
    pitch: t`The Hard level. Turn up 21 hidden cards, and move every card to the foundations.`,
    emblem: ["?? ?? ?? 9H", "?? TS 4D", "AS"],
    goal: ALL_HOME,
    tips: [HIDDEN_FIRST, WORK_BACKWARDS, FREE_THE_ACES, KEEP_LEVEL, HAVE_A_KING, CHECK_THE_GROUP],
  },
  medium: {
    winnable: 100,
    pitch: t`Yukon with nothing hidden. See every card from the start, and plan your moves.`,
    emblem: ["3C 8D QS", "5H JD", "AH"],
    goal: ALL_HOME,
    tips: [FREE_THE_ACES, WORK_BACKWARDS, CHECK_THE_GROUP, KEEP_LEVEL, HAVE_A_KING],
  },
  easy: {
    winnable: 100,
    pitch: t`Every card is face up, and any card can go on an empty pile. This is the easiest game.`,
    emblem: ["8C 7H JS", "", "AD"],
    goal: ALL_HOME,
    tips: [
      {
        title: t`Empty a pile early`,
        text: t`The first pile holds a single card. Move it, and you have a place for any card that covers one you need.`,
      },
      {
        title: t`Use an empty pile more than once`,
        text: t`Put a card there that can soon move again. Then the pile is empty again.`,
      },
      FREE_THE_ACES,
      WORK_BACKWARDS,
      KEEP_LEVEL,
    ],
  },
  russian: {
    winnable: 7,
    pitch: t`Classic Yukon, built by suit. Each card has only one place, so plan every move.`,
    emblem: ["?? ?? 9H 8H", "?? TS 4D", "AS"],
    goal: ALL_HOME,
    tips: [
      {
        title: t`Look for one card`,
        text: t`An uncovered card takes only the next lower card of its suit. If you see the 8 of spades, look for the 7 of spades.`,
      },
      {
        title: t`Always send a card home`,
        text: t`The only card that could go on it is already home. So this move can never lose the game.`,
      },
      CHECK_THE_GROUP,
      {
        title: t`Choose the order of your moves`,
        text: t`No other card can take a card's place, so a move can wait. First make the moves that it would block.`,
      },
      HIDDEN_FIRST,
      HAVE_A_KING,
    ],
  },
};
