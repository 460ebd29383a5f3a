import { expect, test } from "vitest";
import { markOf } from "../../../frontend/src/pages/calendar/marks";
import { shareText } from "../../../frontend/src/pages/daily/sharing";

const BOARD = {
  date: "2027-01-03",
  variant: "kings",
  grade: "hard",
  is_today: true,
  closed: false,
};
const WIN = { won: true, late: false, state: "ranked", rank: 6, elapsed_ms: 61_000, moves: 80 };

function lines({ board = {}, entry = {}, wonToday = true, league = "" }) {
  const shared = {
    board: { ...BOARD, ...board },
    entry: { ...WIN, ...entry },
    streak: { current: 4, best: 9, won_today: wonToday },
    league,
  };
  return shareText(shared as never, "https://example.org").split("\n");
}

test("a win is shared with its grade, place and streak", () => {
  expect(lines({})).toEqual([
    "Yukon Kings · 3 Jan 2027 · Fierce",
    "♠ 1:01 · 80 moves · #6",
    "🔥 4-day streak",
    "https://example.org/daily/2027-01-03/kings",
  ]);
});

test.each([
  [{ entry: { rank: 1 }, league: "Pals" }, "#1 in Pals"],
  [{ entry: { rank: null, state: "held" }, league: "Pals" }, "awaiting review"],
  [{ entry: { rank: null, state: "assisted" } }, "with help"],
])("%j is shared as %s", (shared, standing) => {
  expect(lines(shared)[1]).toBe(`♠ 1:01 · 80 moves · ${standing}`);
});

test.each([
  ["an old win", { board: { is_today: false, closed: true }, wonToday: false }, false],
  ["last night's win", { board: { is_today: false }, wonToday: false }, true],
  ["last night's win, once today is won", { board: { is_today: false } }, false],
  ["a disqualified win", { entry: { state: "disqualified", rank: null } }, false],
])("whether %s is shared with the streak", (_, shared, hasStreak) => {
  expect(lines(shared).includes("🔥 4-day streak")).toBe(hasStreak);
});

const ASSISTED = { ...WIN, state: "assisted" };
const LATE = { ...WIN, state: "unranked", late: true };
const PLAYING = { won: false, late: false, state: "playing" };

test.each([
  ["ranked", WIN, ASSISTED],
  ["kept", ASSISTED, null],
  ["won", LATE, null],
  ["other", null, ASSISTED],
  ["other", PLAYING, WIN],
  ["begun", PLAYING, LATE],
  ["disqualified", { ...WIN, state: "disqualified" }, null],
  [undefined, null, LATE],
])("the calendar's mark is %s (case %#)", (mark, own, other) => {
  const boards = [{ me: own }, { me: other }] as never[];
  expect(markOf(boards[0] as never, boards)).toBe(mark);
});
