import { MiniTable } from "../../cards/MiniTable";
import { cardOf, SUITS, UNSEEN } from "../../rules/cards";
import { type Position, parsePosition } from "../../rules/position";
import { stepFor, takeStep } from "../../rules/steps";
import type { Variant } from "../../rules/variants";
import { Icon } from "../../ui/Icon";
import type { Lesson } from "./lessons";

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
