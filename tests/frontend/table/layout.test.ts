import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DECK } from "../../../frontend/src/rules/cards";
import {
  dropTarget,
  indexScale,
  layOut,
  measureTable,
  pileCorner,
  spotAt,
} from "../../../frontend/src/table/layout";
import { table } from "../games";

const PHONE = { width: 360, height: 540 };

function lay(
  { size = PHONE, count, down = 0, pile = 0, variant = "kings", left = false, large = false },
  fanned = null,
) {
  const piles = Array(7).fill("-");
  piles[pile] = DECK.slice(0, count)
    .toSpliced(Math.min(down, count - 1), 0, "|")
    .join(" ");
  const geometry = measureTable(size, variant !== "kings", left, large);
  return layOut(geometry, size, table(variant, ...piles), fanned);
}

const anyTable = fc.record({
  size: fc.oneof(
    fc.record({
      width: fc.integer({ min: 320, max: 2560 }),
      height: fc.integer({ min: 470, max: 1400 }),
    }),
    fc.record({
      width: fc.integer({ min: 500, max: 900 }),
      height: fc.integer({ min: 320, max: 470 }),
    }),
  ),
  count: fc.integer({ min: 1, max: 52 }),
  down: fc.nat(6),
  pile: fc.nat(6),
  variant: fc.constantFrom("kings", "hard"),
  left: fc.boolean(),
  large: fc.boolean(),
});

describe("on any screen, with a pile of any length", () => {
  const check = (holds) => fc.assert(fc.property(anyTable, holds), { numRuns: 400 });

  test("every card and foundation lies on the table, fanned or not", () => {
    check((setup) => {
      for (const { piles, foundations, card } of [lay(setup), lay(setup, setup.pile)]) {
        const corners = [...piles[setup.pile].places, ...foundations.filter((at) => !at.scale)];
        const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
        expect(Math.min(...xs, ...ys)).toBeGreaterThanOrEqual(0);
        expect(Math.max(...xs) + card.width).toBeLessThanOrEqual(setup.size.width);
        expect(Math.max(...ys) + card.height).toBeLessThanOrEqual(setup.size.height);
      }
    });
  });

  test("foundations stay whole and apart in the room that a message leaves", () => {
    check(({ size, left, large }) => {
      const area = { ...size, height: size.height - 130 };
      const geometry = measureTable(size, true, left, large);
      const { foundations, card } = layOut(geometry, area, table("hard", "KS"), null);
      let above = { x: -1, bottom: 0 };
      for (const { x, y, scale = 1 } of foundations) {
        const [middle, half] = [y + card.height / 2, (card.height * scale) / 2];
        expect(middle - half).toBeGreaterThanOrEqual(x === above.x ? above.bottom : 0);
        expect(middle + half).toBeLessThanOrEqual(area.height);
        above = { x, bottom: middle + half };
      }
    });
  });

  test("every face-up card can be picked, after fanning out if it must", () => {
    check((setup) => {
      const layout = lay(setup, setup.pile);
      for (const [index, { x, y, showing }] of layout.piles[setup.pile].places.entries()) {
        if (index < setup.down) continue;
        expect(showing).toBeGreaterThanOrEqual(14);
        const middle = { x: x + layout.card.width / 2, y: y + showing / 2 };
        expect(spotAt(layout, middle)).toEqual({ pile: setup.pile, index });
      }
    });
  });

  test("a card's index is never taller than what shows of it", () => {
    check((setup) => {
      const layout = lay(setup);
      for (const place of layout.piles[setup.pile].places) {
        const index = layout.strip * indexScale(layout, place);
        expect(index).toBeLessThanOrEqual(place.showing + 1e-9);
      }
    });
  });
});

test("face-down cards tighten before face-up ones", () => {
  const steps = (count) => lay({ count, down: 6 }).piles[0].places.map(({ showing }) => showing);
  const [short, longer, long] = [11, 14, 30].map(steps);
  expect(longer[0]).toBeLessThan(short[0]);
  expect(longer[6]).toBeCloseTo(short[6]);
  expect(long[6]).toBeLessThan(short[6]);
});

test.each([
  [320, 470],
  [360, 540],
  [390, 744],
])("a deal on a phone's %i by %i table fills half of it, and its middle", (width, height) => {
  const { piles, card } = lay({ size: { width, height }, count: 11, down: 6 });
  const [top, bottom] = [piles[0].places[0].y, piles[0].places[10].y + card.height];
  expect(bottom - top).toBeGreaterThan(height / 2);
  expect(Math.abs(height - bottom - top)).toBeLessThan(10);
});

test.each([
  [1024, 640],
  [1180, 690],
])("a tablet's %i by %i table is used from side to side", (width, height) => {
  for (const variant of ["kings", "hard"]) {
    const { origin } = lay({ size: { width, height }, count: 11, variant });
    expect(origin.x).toBeLessThan(width * 0.05);
  }
});

test("the piles stay where they were dealt until one needs the room", () => {
  const top = (count) => lay({ count, down: 6 }).origin.y;
  expect(top(17)).toBe(top(11));
  expect(top(30)).toBeLessThan(10);
});

describe("a drop", () => {
  const layout = lay({ count: 3, variant: "hard" });
  const { width } = layout.card;
  const over = (pile, share, y = layout.origin.y) => ({
    x: pileCorner(layout, pile).x - width * (1 - share),
    y,
  });

  test("goes to the legal pile that the card overlaps most", () => {
    expect(dropTarget(layout, over(3, 0.6), [2, 3])).toBe(3);
    expect(dropTarget(layout, over(3, 0.4), [2, 3])).toBe(2);
  });

  test("counts the whole column, with only a third of the card over it", () => {
    expect(dropTarget(layout, over(3, 1 / 3, PHONE.height - 20), [3])).toBe(3);
  });

  test("that only grazes a legal pile goes nowhere", () => {
    expect(dropTarget(layout, over(3, 0.1), [3])).toBeNull();
  });

  test("on any foundation finds the right one", () => {
    for (const corner of layout.foundations) expect(dropTarget(layout, corner, ["F", 0])).toBe("F");
  });
});
