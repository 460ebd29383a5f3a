import { expect, test } from "vitest";
import { inOrder, type Race, type Racer } from "../../frontend/src/pages/races/races";
import { news, upToDate, withNewer } from "../../frontend/src/pages/races/useRace";

function racer(id: number, facts: Partial<Racer> = {}): Racer {
  const usual = { name: `p${id}`, kind: "person", status: "racing", how_far: 0, place: null };
  return { id, version: 5, ...usual, ...facts } as Racer;
}

function race(...players: Racer[]): Race {
  return { state: "racing", players, waiting: [] as Racer[] } as Race;
}

function move(number: number, version: number) {
  return { number, version, moves: version, how_far: version };
}

test("a move that is heard late, or is of the last race, changes nothing", () => {
  const known = { 1: move(2, 7) };
  expect(withNewer(known, { 1: move(2, 6) })).toBe(known);
  expect(withNewer(known, { 1: move(1, 90) })).toBe(known);
  expect(withNewer(known, { 1: move(3, 1) })).toEqual({ 1: move(3, 1) });
  const heard = [move(2, 6), move(2, 4), move(1, 90)];
  expect(heard.map((each) => upToDate(racer(1), 2, each, 0).how_far)).toEqual([6, 0, 0]);
});

test("a recording moves with the clock", () => {
  const progress = [1, 2].map((step) => [step * 1000, step * 10]);
  const recording = racer(1, { kind: "recording", progress });
  const shown = [999, 1000, 5000].map((ms) => upToDate(recording, 1, undefined, ms).how_far);
  expect(shown).toEqual([0, 10, 20]);
});

test("winners stand first and forfeits last", () => {
  const players = [
    racer(1, { status: "forfeited", how_far: 99 }),
    racer(2),
    racer(3, { how_far: 99 }),
    racer(4, { status: "won", place: 9, how_far: 100 }),
  ];
  expect(inOrder(players).map(({ id }) => id)).toEqual([4, 3, 2, 1]);
});

test("screen readers hear of a finish, and not of a move", () => {
  expect(news(race(racer(1)), race(racer(1, { how_far: 50 })))).toEqual([]);
  expect(news(race(racer(1)), race(racer(1, { status: "won", place: 1 })))).toEqual([
    "p1 finished 1st. The race ends within 3 minutes.",
  ]);
});
