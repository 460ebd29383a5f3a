import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cardOf, DECK } from "../../../frontend/src/rules/cards";
import {
  formatMove,
  legalMoves,
  parseMove,
  parseTrail,
  stepFor,
  takeStep,
  undoStep,
} from "../../../frontend/src/rules/moves";
import { formatPosition, type Position, parsePosition } from "../../../frontend/src/rules/position";
import { isWon } from "../../../frontend/src/rules/progress";
import cases from "../../data/positions/rules.json";
import { randomGames, table } from "../games";

function perft(position: Position, depth: number): number {
  const moves = legalMoves(position);
  if (depth === 1) return moves.length;
  const after = moves.map((move) => takeStep(position, stepFor(position, move)));
  return after.reduce((sum, next) => sum + perft(next, depth - 1), 0);
}

describe.each(cases)("$name", ({ variant, position: text, moves, won, perft: counts }) => {
  const position = parsePosition(variant, text);

  test("has the listed moves", () => {
    expect(legalMoves(position).map(formatMove).sort()).toEqual(moves.toSorted());
  });

  test("is won or not, as listed", () => {
    expect(isWon(position)).toBe(won);
  });

  test("has the listed number of lines to each depth", () => {
    expect(counts.map((_, at) => perft(position, at + 1))).toEqual(counts);
  });
});

test("every card is in a pile or home, once, after any moves", () => {
  fc.assert(
    fc.property(randomGames, ({ positions }) => {
      for (const { piles, foundations } of positions) {
        const home = foundations.flatMap((count, suit) =>
          Array.from({ length: count }, (_, below) => cardOf(below + 1, suit)),
        );
        expect([...piles.flatMap(({ cards }) => cards), ...home].sort()).toEqual(DECK.toSorted());
      }
    }),
  );
});

test("undo inverts a move", () => {
  fc.assert(
    fc.property(randomGames, ({ positions, steps }) => {
      const undone = steps.map((step, at) => undoStep(positions[at + 1], step));
      expect(undone).toEqual(positions.slice(0, -1));
    }),
  );
});

test("positions and moves read back as they were written", () => {
  fc.assert(
    fc.property(randomGames, ({ positions }) => {
      for (const position of positions) {
        expect(parsePosition(position.variant, formatPosition(position))).toEqual(position);
        const moves = legalMoves(position);
        expect(moves.map(formatMove).map(parseMove)).toEqual(moves);
      }
    }),
  );
});

test.each(["", "9S", "9S-0", "9S-8", "1S-2", "9s-2", "??-1", "undo"])(
  "%j is not a move",
  (text) => {
    expect(parseMove(text)).toBeNull();
  },
);

test("a face-down card cannot move, even when the page remembers it", () => {
  expect(stepFor(table("kings", "9H | 4S", "TS"), { card: "9H", target: 1 })).toBeNull();
});

test("nothing builds on a card that has yet to be named", () => {
  expect(legalMoves(table("kings", "??", "AH", "AS", "KD"))).toEqual([{ card: "KD", target: 2 }]);
});

test("an Ace that is face down is not taken to be home", () => {
  const hidden = parsePosition("hard", "?? | 2H / - / - / - / - / - / -", [13, 13, 0, 13]);
  expect(legalMoves(hidden)).toEqual([]);
  expect(legalMoves({ ...hidden, foundations: [13, 13, 1, 13] }).map(formatMove)).toEqual(["2H-F"]);
});

test("the server's trail is read step by step", () => {
  expect(parseTrail("3614+7h01.")).toEqual([
    { source: 2, target: { pile: 5 }, count: 14, turnsCard: true },
    { source: 6, target: { suit: 2 }, count: 1, turnsCard: false },
  ]);
});
