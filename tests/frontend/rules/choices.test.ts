import fc from "fast-check";
import { expect, test } from "vitest";
import { legalMoves, parseMove, stepFor, takeStep } from "../../../frontend/src/rules/moves";
import type { Position } from "../../../frontend/src/rules/position";
import { choicesBefore, makesProgress } from "../../../frontend/src/rules/progress";
import { randomGames, table } from "../games";

function choices(start: Position, ...moves: string[]): number[] {
  let position = start;
  const steps = moves.map((text) => {
    const step = stepFor(position, parseMove(text));
    position = takeStep(position, step);
    return step;
  });
  return choicesBefore(position, steps);
}

test("two cards that wanted one place were a choice, and later moves that all got played were not", () => {
  const start = table("kings", "TH", "KS 9S", "KC 9C", "6H", "KD 5S", "3H", "KH 2S");
  expect(choices(start, "5S-4", "9S-1", "2S-6")).toEqual([1]);
});

test("every choice is found, and a lone move is none", () => {
  const start = table("kings", "TH", "KS 9S", "KC 9C", "6H", "KD 5S", "KH 5C");
  expect(choices(start, "9S-1", "5S-4")).toEqual([1, 0]);
  expect(choices(table("kings", "TH", "2D 9S"), "9S-1")).toEqual([]);
});

test("every choice, latest first, is a position where progress can be made", () => {
  const property = fc.property(randomGames, ({ positions, steps }) => {
    const found = choicesBefore(positions[steps.length], steps);
    expect(found).toEqual(found.toSorted((a, b) => b - a));
    for (const position of found.map((depth) => positions[depth])) {
      expect(legalMoves(position).some((move) => makesProgress(position, move))).toBe(true);
    }
  });
  fc.assert(property, { numRuns: 20 });
});
