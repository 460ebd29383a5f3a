import { FOUNDATION, type Target } from "../rules/moves";
import type { Spot } from "../rules/position";
import { contains, type Point, pileCorner, type Rect } from "./geometry";
import type { Layout } from "./layout";

/** A card put back where it came from may graze a neighbour by this much and not move there. */
const GRAZE = 1 / 8;

/** The card under a point. It goes by the layout, so a card still in flight is never in the way. */
export function spotAt(layout: Layout, point: Point): Spot | null {
  const reach = (layout.pitch - layout.card.width) / 2;
  for (const [pile, { places }] of layout.piles.entries()) {
    if (layout.fan && layout.fan.pile !== pile) continue;
    const index = places.findLastIndex(({ x, y }) =>
      contains({ x: x - reach, y, width: layout.pitch, height: layout.card.height }, point),
    );
    if (index >= 0) return { pile, index };
  }
  return null;
}

/** A pile's whole column, or all four foundations. */
function zoneOf(layout: Layout, target: Target): Rect {
  const { card, area, foundations, origin } = layout;
  if (target !== FOUNDATION) {
    return { ...pileCorner(layout, target), width: card.width, height: area.height * 2 };
  }
  const [first = origin] = foundations;
  const last = foundations.at(-1) ?? origin;
  return { ...first, width: last.x - first.x + card.width, height: last.y - first.y + card.height };
}

export function targetAt(layout: Layout, point: Point, targets: Target[]): Target | null {
  return targets.find((target) => contains(zoneOf(layout, target), point)) ?? null;
}

function overlap(a: Rect, b: Rect): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** The one of `targets` that a card with its corner at `corner` overlaps most. */
export function dropTarget(layout: Layout, corner: Point, targets: Target[]): Target | null {
  const card = { ...corner, ...layout.card };
  let best: Target | null = null;
  let most = card.width * card.height * GRAZE;
  for (const target of targets) {
    const shared = overlap(card, zoneOf(layout, target));
    if (shared > most) [best, most] = [target, shared];
  }
  return best;
}
