/** What screen readers are told. */

import { plural, t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { cardName } from "../cards/names";
import { cardOf } from "../rules/cards";
import { FOUNDATION, legalMoves, type Move, type Target } from "../rules/moves";
import type { Position } from "../rules/position";
import { listOf } from "../ui/format";

/** Long enough to be heard. Old lines go, so that they are not found later and mistaken for news. */
const KEPT_MS = 7000;

const lines = signal<{ id: number; text: string }[]>([]);
let nextId = 0;

/** Says something to screen readers, after whatever they are saying now. */
export function announce(text: string): void {
  const id = nextId++;
  lines.value = [...lines.peek().slice(-4), { id, text }];
  setTimeout(() => {
    lines.value = lines.value.filter((line) => line.id !== id);
  }, KEPT_MS);
}

export function Announcer() {
  return (
    <div class="visually-hidden" role="log" aria-label={t`Announcements`} aria-live="polite">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}

/** A label. In a sentence it stands after a colon. */
export function moveName({ card, target }: Move): string {
  const name = cardName(card);
  return target === FOUNDATION
    ? t({
        message: `${{ card: name }} to its foundation`,
        comment: "A move, as a label. card is in the nominative.",
      })
    : t({
        message: `${{ card: name }} to pile ${{ pile: target + 1 }}`,
        comment: "A move, as a label. card is in the nominative.",
      });
}

/** Where the card that was just named can go. */
export function targetsReading(targets: readonly Target[]): string {
  const piles = listOf(
    targets.flatMap((target) => (target === FOUNDATION ? [] : `${target + 1}`)),
    "or",
  );
  if (targets.includes(FOUNDATION))
    return piles
      ? t`It can go to its foundation or to pile ${piles}.`
      : t`It can go to its foundation.`;
  return (
    piles &&
    t({
      message: `It can go to pile ${piles}.`,
      comment: "It is a card. piles is '4' or '1 or 4'.",
    })
  );
}

export function movesReading(position: Position): string {
  const cards = listOf([...new Set(legalMoves(position).map(({ card }) => cardName(card)))]);
  return cards ? t`These cards can move: ${cards}.` : t`No card can move.`;
}

export function pileSummary(position: Position, index: number): string {
  const { cards = [], down = 0 } = position.piles[index] ?? {};
  const [pile, up] = [index + 1, cards.length - down];
  if (!cards.length) return t`Pile ${pile}, empty`;
  return down
    ? t({
        message: `Pile ${pile}, ${plural(down, { other: "# face down" })}, ${plural(up, { other: "# face up" })}`,
        comment: "Spoken. It counts cards.",
      })
    : t({
        message: `Pile ${pile}, ${plural(up, { other: "# face up" })}`,
        comment: "Spoken. It counts cards.",
      });
}

export function pileReading(position: Position, pile: number): string {
  const { cards = [], down = 0 } = position.piles[pile] ?? {};
  return `${[pileSummary(position, pile), ...cards.slice(down).map(cardName)].join(", ")}.`;
}

export function foundationsReading({ foundations }: Position): string {
  const tops = foundations.flatMap((count, suit) => (count ? cardName(cardOf(count, suit)) : []));
  return tops.length
    ? t`Top cards of the foundations: ${{ cards: listOf(tops) }}.`
    : t`The foundations are empty.`;
}
