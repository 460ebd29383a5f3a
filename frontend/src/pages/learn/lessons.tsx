import { MiniTable } from "../../cards/MiniTable";
import { cardOf, SUITS, UNSEEN } from "../../rules/cards";
import { FOUNDATION, type Move, stepFor, takeStep } from "../../rules/moves";
import { type Position, parsePosition } from "../../rules/position";
import { VARIANTS, type Variant } from "../../rules/variants";
import { Icon } from "../../ui/Icon";

/** One rule, and a move that shows it. */
interface Lesson {
  title: string;
  text: string;
  /** The piles before the move, in position notation. */
  piles: string;
  move: Move;
  /** The picture in words. */
  label: string;
}

const BUILD: Lesson = {
  title: "Build down, changing colour",
  text: "A card goes on the uncovered card of another pile if it is one rank lower and of the other colour. The suit doesn't matter.",
  piles: "4C 7H / JD 8S",
  move: { card: "7H", target: 1 },
  label: "The 7 of hearts moves onto the 8 of spades.",
};

const BUILD_BY_SUIT: Lesson = {
  title: "Build down in one suit",
  text: "A card goes on the next higher card of its own suit. The cards on it move with it.",
  piles: "4C 7H 2S / JD 8H",
  move: { card: "7H", target: 1 },
  label: "The 7 of hearts moves onto the 8 of hearts, carrying the 2 of spades.",
};

export const DIG: Lesson = {
  title: "Buried cards can move",
  text: "Pick up any face-up card, however deep it lies. Whatever is on it rides along, in any order. Only the card you picked has to fit.",
  piles: "2S 9H 4C QD / TS",
  move: { card: "9H", target: 1 },
  label:
    "The 9 of hearts moves onto the 10 of spades, carrying the 4 of clubs and the Queen of diamonds.",
};

const TURN: Lesson = {
  title: "Uncover the hidden cards",
  text: "Move the last face-up card off a face-down one, and it turns over by itself, ready to play.",
  piles: "?? 5H | JC 3D / QH",
  move: { card: "JC", target: 1 },
  label:
    "The Jack of clubs moves onto the Queen of hearts, and the card beneath turns up: the 5 of hearts.",
};

const KING_FILLS_GAP: Lesson = {
  title: "Only a King fills a gap",
  text: "An empty pile waits for a King. He may be buried, and he brings the cards on him too.",
  piles: "8D KS 5H / -",
  move: { card: "KS", target: 1 },
  label: "The King of spades moves to an empty pile, carrying the 5 of hearts.",
};

const ANY_CARD_FILLS_GAP: Lesson = {
  title: "Any card fills a gap",
  text: "An empty pile takes whichever card you like, along with the cards on it.",
  piles: "QD 6C 9H / -",
  move: { card: "6C", target: 1 },
  label: "The 6 of clubs moves to an empty pile, carrying the 9 of hearts.",
};

const KING_ON_ACE: Lesson = {
  title: "A King goes on an Ace",
  text: "The ranks wrap around, so a King fits on an Ace of the other colour. It's only a resting place: to win, he must end up at the bottom of a pile.",
  piles: "3C KH 8S / 6D AS",
  move: { card: "KH", target: 1 },
  label: "The King of hearts moves onto the Ace of spades, carrying the 8 of spades.",
};

const SEND_HOME: Lesson = {
  title: "Send cards home",
  text: "Each suit has a foundation that climbs from Ace to King. Only an uncovered card can go there, and only Undo brings it back.",
  piles: "JS 9C AH",
  move: { card: "AH", target: FOUNDATION },
  label: "The Ace of hearts moves to the empty hearts foundation.",
};

export function lessonsFor(variant: Variant): Lesson[] {
  const rules = VARIANTS[variant];
  return [
    ...(rules.by_suit ? [BUILD_BY_SUIT] : [BUILD, DIG, rules.hides_cards && TURN]),
    rules.any_card_fills ? ANY_CARD_FILLS_GAP : KING_FILLS_GAP,
    rules.king_builds_on_ace && KING_ON_ACE,
    rules.has_foundations && SEND_HOME,
  ].filter((lesson) => lesson !== false);
}

/** The piles as MiniTable takes them, followed by the foundation of `suit` if one is given. */
function picture({ piles, foundations }: Position, suit?: number): string[] {
  const shown = piles.map(({ cards, down }) =>
    cards.map((card, index) => (index < down ? UNSEEN : card)).join(" "),
  );
  if (suit === undefined) return shown;
  const home = foundations[suit];
  return [...shown, home ? cardOf(home, suit) : SUITS.charAt(suit)];
}

/** A rule with its move, before and after. The table's own rules play it, so the two agree. */
export function LessonCard({ variant, lesson }: { variant: Variant; lesson: Lesson }) {
  const before = parsePosition(variant, lesson.piles, [0, 0, 0, 0]);
  const step = stepFor(before, lesson.move);
  if (!step) throw new Error(`The example for "${lesson.title}" is not a legal move.`);
  const suit = "suit" in step.target ? step.target.suit : undefined;
  return (
    <div class="panel learn-card">
      <div class="learn-felt learn-move" role="img" aria-label={lesson.label}>
        <span>Before</span>
        <Icon name="next" />
        <span>After</span>
        <MiniTable piles={picture(before, suit)} moving={lesson.move.card} target={1} />
        <MiniTable piles={picture(takeStep(before, step), suit)} />
      </div>
      <div class="learn-words">
        <h3>{lesson.title}</h3>
        <p class="soft">{lesson.text}</p>
      </div>
    </div>
  );
}
