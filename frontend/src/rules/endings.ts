import { KING, rankOf, UNSEEN } from "./cards";
import { buildsOn, FOUNDATION } from "./moves";
import { type Pile, type Position, pileAt } from "./position";
import { stepFor, takeStep } from "./steps";
import { VARIANTS, type Variant } from "./variants";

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

/** Whether a pile is one of the four that win Yukon Kings. */
export function isFinishedRun(position: Position, pile: number): boolean {
  const candidate = pileAt(position, pile);
  return (
    !VARIANTS[position.variant].has_foundations &&
    candidate.cards.length === KING &&
    startsWithRun(position.variant, candidate)
  );
}

export function isWon(position: Position): boolean {
  return position.piles.every(({ cards }, pile) => !cards.length || isFinishedRun(position, pile));
}

/**
 * The positions that auto complete passes through, from this one to the win. There are none unless
 * every card is face up and sending cards home is enough.
 */
export function finishingLine(position: Position): Position[] {
  if (position.piles.some(({ down }) => down > 0)) return [];
  const line = [position];
  for (let next = sendLowestHome(position); next; next = sendLowestHome(next)) line.push(next);
  return line.length > 1 && isWon(line.at(-1) ?? position) ? line : [];
}

function sendLowestHome(position: Position): Position | null {
  const [step] = position.piles
    .flatMap(({ cards }) => cards.slice(-1))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap((card) => stepFor(position, { card, target: FOUNDATION }) ?? []);
  return step ? takeStep(position, step) : null;
}
