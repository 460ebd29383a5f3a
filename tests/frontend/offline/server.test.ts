import fc from "fast-check";
import { expect, test } from "vitest";
import { playOf } from "../../../frontend/src/game/state";
import { deadEndOf, newRecord, playerView, takeAction } from "../../../frontend/src/offline/server";
import { formatMove, moveFor } from "../../../frontend/src/rules/moves";
import { formatPosition, parsePosition } from "../../../frontend/src/rules/position";
import impasses from "../../data/positions/impasses.json";
import { randomGames } from "../games";

const action = (text: string) => ({ text, at: Date.now(), stopsClock: false });
const dealt = (variant, position) => newRecord({ code: "a", grade: null, variant, position }, null);

test.each(impasses)("$variant $position is $impasse", ({ variant, position, impasse }) => {
  expect(deadEndOf(parsePosition(variant, position))).toBe(impasse);
});

test("a game keeps its whole trail, and shows no face-down card", () => {
  const check = ({ positions, steps }) => {
    const [start, end] = [positions[0], positions.at(-1)];
    const record = steps.reduce(
      (before, step, at) => takeAction(before, action(formatMove(moveFor(positions[at], step)))),
      dealt(start.variant, formatPosition(start)),
    );
    const shown = playOf(playerView(record));
    expect(shown.trail).toEqual(steps);
    expect(shown.position.piles.map(({ cards }) => cards)).toEqual(
      end.piles.map(({ cards, down }) => cards.map((card, at) => (at < down ? "??" : card))),
    );
    const restarted = steps.length ? takeAction(record, action("restart")) : record;
    expect(restarted.game.position).toBe(formatPosition(start));
  };
  fc.assert(fc.property(randomGames, check), { numRuns: 20 });
});

test("past the limit on actions, only those that lead to an end are taken", () => {
  const record = dealt("medium", "KS QH / KC / KH / - / - / - / -");
  const long = { ...record, game: { ...record.game, version: 20_000 } };
  expect(takeAction(long, action("QH-2"))).toContain("20,000 actions");
  expect(takeAction(long, action("QH-F")).game.version).toBe(20_001);
  expect(takeAction(record, action("KH-1"))).toBe("That can't be played now.");
});
