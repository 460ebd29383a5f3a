import { expect, test } from "vitest";
import { listNames } from "../../../frontend/src/pages/common/players";
import {
  type Day,
  describe,
  inOrder,
  withProgress,
} from "../../../frontend/src/pages/leagues/leagues";

const PLAYING = { state: "playing", how_far: 40, won: false, points: 0, breaks: 0, skill: null };
const WIN = { state: "ranked", how_far: 100, won: true, elapsed_ms: 61_000, moves: 80 };

function dayOf(games: Record<string, object>): Day {
  const members = Object.entries(games).map(([username, game]) => ({
    username,
    boards: { kings: { ...PLAYING, ...game } },
  }));
  return { date: "2027-01-03", members } as never;
}

test("an event moves a bar forward, and only that of its own game", () => {
  const rises = {
    "2027-01-03:kings:ann": 55,
    "2027-01-03:kings:bob": 30,
    "2027-01-02:kings:cyd": 90,
  };
  const { members } = withProgress(dayOf({ ann: {}, bob: {}, cyd: {} }), rises);
  expect(members.map(({ boards }) => boards.kings?.how_far)).toEqual([55, 40, 40]);
});

test("members are ordered by points, then by how far a game that stands got", () => {
  const day = dayOf({
    absent: { state: "absent", how_far: 0 },
    cheat: { ...WIN, state: "disqualified" },
    begun: { how_far: 0 },
    assisted: { ...WIN, state: "assisted" },
    winner: { ...WIN, points: 150 },
  });
  const names = inOrder(day).map(({ username }) => username);
  expect(names).toEqual(["winner", "assisted", "begun", "absent", "cheat"]);
});

test.each([
  [{}, false, ["Playing, at 40%", ""]],
  [{}, true, ["Got to 40%", ""]],
  [{ late: true, breaks: 1 }, true, ["Got to 40%", ""]],
  [{ on_break: true, breaks: 1 }, false, ["On a break at 40%", "1 break"]],
  [{ ...WIN, breaks: 2, skill: 9 }, false, ["Won", "1:01 · 80 moves · skill\u00a09 · 2 breaks"]],
  [{ ...WIN, state: "held" }, false, ["Won, being checked", "1:01 · 80 moves"]],
  [{ ...WIN, state: "disqualified" }, false, ["Disqualified", ""]],
])("%j on a board (closed: %s) reads %j", (game, isClosed, words) => {
  expect(describe({ ...PLAYING, ...game } as never, isClosed)).toEqual(words);
});

test("right-to-left names keep their places in a list", () => {
  expect(listNames(["דנה", "علی", "ann"], 3)).toBe(
    "\u2068דנה\u2069, \u2068علی\u2069, ann and 3 more",
  );
});
