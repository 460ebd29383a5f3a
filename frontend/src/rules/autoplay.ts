import { KING, rankOf } from "./cards";
import { startsWithRun } from "./endings";
import { FOUNDATION, type Target, targetsFrom } from "./moves";
import { cardAt, type Position, pileAt, type Spot } from "./position";

/** Where a click sends the card at a spot, or null if it stays. */
export function autoplayTarget(position: Position, spot: Spot): Target | null {
  const card = cardAt(position, spot);
  const targets = targetsFrom(position, spot);
  if (!card || !targets.length) return null;
  if (targets.includes(FOUNDATION)) return FOUNDATION;
  if (spot.index === 0 && startsWithRun(position.variant, pileAt(position, spot.pile))) return null;

  const isGap = (target: Target) => target !== FOUNDATION && !pileAt(position, target).cards.length;
  const gap = targets.find(isGap);
  const build = targets.find((target) => !isGap(target));
  return (rankOf(card) === KING ? (gap ?? build) : (build ?? gap)) ?? null;
}
