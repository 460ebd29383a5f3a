import { expect, test } from "vitest";
import { markOf } from "../../../frontend/src/pages/daily/CalendarPage";
import { shareText } from "../../../frontend/src/pages/daily/sharing";

const BOARD = {
  date: "2027-01-03",
  variant: "kings",
  grade: "hard",
  is_today: true,
  closed: false,
};
const WIN = {
  won: true,
  furthest: 100,
  late: false,
  state: "ranked",
  rank: 6,
  listed: true,
  elapsed_ms: 61_000,
  moves: 80,
};

function lines({
  board = {},
  entry = {},
  wonToday = true,
  leaguePlace = "",
  progress = undefined as unknown,
}) {
  const shared = {
    board: { ...BOARD, ...board },
    entry: { ...WIN, ...entry },
    streak: { current: 4, best: 9, won_today: wonToday, rescue: null },
    leaguePlace,
    progress,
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
  [{ entry: { listed: false }, leaguePlace: "#1 in Pals" }, "#1 in Pals"],
  [{ entry: { rank: null, state: "held" } }, "being checked"],
  [{ entry: { rank: null, state: "assisted" } }, "with help"],
  [{ entry: { skill: 87 } }, "skill 87 · #6"],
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

function points(...pairs: [seconds: number, howFar: number][]) {
  return pairs.map(([seconds, how_far]) => ({ at_ms: seconds * 1000, how_far }));
}

test("a win is shared with its breaks, and a picture that marks the slow tenth", () => {
  const tenths = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const progress = points(...tenths.map((n) => [n * 10 + (n > 3 ? 60 : 0), n * 10]));
  expect(lines({ entry: { breaks: 2 }, progress }).slice(1, 3)).toEqual([
    "♠ 1:01 · 80 moves · 2 breaks · #6",
    "🟩🟩🟩🟨🟩🟩🟩🟩🟩🟩",
  ]);
});

test("an unfinished game is shared with how far it got, and its setbacks but not its slips", () => {
  const entry = { won: false, state: "playing", rank: null, furthest: 42 };
  const rising = points([0, 0], [10, 12], [11, 10], [20, 20], [30, 30], [40, 42]);
  const progress = [...rising, ...points([50, 39], [51, 36], [60, 38])];
  expect(lines({ entry, progress }).slice(1, -1)).toEqual([
    "♠ 42% of the way. Can you finish it?",
    "🟩🟩🟩🟩🟥⬛⬛⬛⬛⬛",
  ]);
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
