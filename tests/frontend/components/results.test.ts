/** A time, a win or a place is shown as what it is, on every page that has it. */

import { beforeEach, expect, test } from "vitest";
import {
  address,
  all,
  get,
  open,
  reload,
  see,
  seeNo,
  select,
  sharedBy,
  textOf,
  wait,
} from "./support/page";
import {
  board,
  leaderboard,
  league,
  logIn,
  me,
  NOW,
  type Schemas,
  sharedDeal,
  standings,
  TODAY,
  today,
  win,
} from "./support/replies";
import { site } from "./support/site";
import { ONE_MOVE_LEFT, openTable, SiteGame, tap } from "./support/table";

const BOARD = "GET /api/v1/daily/{date}/{variant}";
const TODAYS = `/daily/${TODAY}/kings`;
const BOB = { username: "bob", rank: 1, elapsed_ms: 90_000, moves: 60, undos: 0, breaks: 0 };
const members = [
  { username: "bob", joined_at: NOW, role: "member" as const, has_profile: false },
  { username: "cyd", joined_at: NOW, role: "member" as const, has_profile: true },
];
const COUSINS = league({ member_count: 3, members });

beforeEach(() => {
  logIn();
  site.on("GET /api/v1/leagues/{id}", COUSINS);
});

test("The comparison names the wins that do not rank, and does not open on one", async () => {
  const mates: Schemas["Mate"][] = [
    { username: "bob", state: "held", furthest: 100, elapsed_ms: 5000 },
    { username: "cyd", state: "assisted", furthest: 100, elapsed_ms: 60_000 },
    { username: "dan", state: "playing", furthest: 40, elapsed_ms: 0 },
  ];
  site.on("GET /api/v1/leagues", { results: [COUSINS] });
  site.on(`${BOARD}/leaderboard`, leaderboard({ me: win(), results: [BOB] }));
  site.on(BOARD, board({ me: win() }));
  site.on(`${BOARD}/mates`, { results: mates });
  site.on(`${BOARD}/mates/{username}`, { progress: [] });
  await open(TODAYS);
  const labels = ["bob (Being checked 0:05)", "cyd (With help 1:00)", "dan (40%)"];
  expect(select("option").map(textOf)).toEqual(labels);
  expect(get("combobox", "Compare with")).toHaveValue("dan");
});

test("the win screen's league line changes with its place", async () => {
  site.on("GET /api/v1/leagues", { results: [COUSINS] });
  const rankAt = (rank: number) => {
    site.on(BOARD, board({ me: win({ rank }) }));
    site.on(`${BOARD}/leaderboard`, leaderboard({ me: win({ rank }), results: [BOB] }));
  };
  rankAt(1);
  const daily = { date: TODAY, variant: "kings" } as const;
  await openTable({ daily, position: ONE_MOVE_LEFT, actions: ["9S-1"] });
  see("You are fastest");
  rankAt(2);
  await wait(20_000);
  see("#2 on the leaderboard");
  see("#2 by time, 1:00 behind bob");
  expect(get("link", "Solve a puzzle")).toHaveAttribute("href", "/puzzles/kings");
});

test("a daily win offers the day's other board, until that is won too", async () => {
  site.on(BOARD, board({ me: win() }));
  const withOther = (other: Schemas["PlacedEntry"] | null) =>
    site.on(
      "GET /api/v1/daily",
      today({ boards: [board(), board({ variant: "hard", me: other })] }),
    );
  withOther(null);
  await openTable({
    daily: { date: TODAY, variant: "kings" },
    position: ONE_MOVE_LEFT,
    actions: ["9S-1"],
  });
  expect(get("link", "Next board: Classic Yukon")).toHaveAttribute("href", `/daily/${TODAY}/hard`);
  withOther(win());
  await reload();
  see("You won");
  seeNo("Next board:");
});

test("a league's leaderboard shares the public place too, and links only to profiles", async () => {
  site.on("GET /api/v1/leagues", { results: [COUSINS] });
  site.on(BOARD, board({ me: win({ rank: 9 }) }));
  const results = [BOB, { ...BOB, username: "cyd", rank: 2 }];
  const turnout = [{ how_far: 100, count: 3 }];
  site.on(
    `${BOARD}/leaderboard`,
    leaderboard({ me: win(), count: 2, results, started: 3, turnout }),
  );
  await open(`${TODAYS}/leaderboard?league=league`);
  expect((await sharedBy("Share result"))[1]).toMatch(/ · #9 · #3 in Cousins$/);
  expect(select("a.player-name").map(textOf)).toEqual(["cyd"]);
  see("are not listed: 1");
});

test("standings leave a game that the league does not count, and a page that is not there", async () => {
  site.on("GET /api/v1/standings", standings({ count: 20 }));
  await open("/standings?league=league&variant=hard");
  expect(address()).toBe("/standings?league=league");
  await open("/standings?page=5");
  see("Page 2 of 2");
  await open(`${TODAYS}/leaderboard?page=5`);
  expect(address()).toBe(`${TODAYS}/leaderboard`);
  seeNo(/Page \d/);
});

test("Home counts wins as the leaderboard does, and says that a board was voided", async () => {
  const boards = [
    board({ voided: true, started: 8, won: 6 }),
    board({ variant: "hard", voided: true }),
  ];
  site.on("GET /api/v1/daily", today({ boards }));
  localStorage.setItem("yukon.preferences", '{"seen_intro": true}');
  await open("/");
  see("8 players so far, 6 wins");
  see("It has no leaderboard");
  see("Classic Yukon This board was cancelled");
});

test("Home does not tell a stranger to a closed site that nobody plays", async () => {
  site.on("GET /api/v1/me", me({ signup: "closed" }));
  localStorage.setItem("yukon.preferences", '{"seen_intro": true}');
  await open("/");
  expect(select(".hero-facts p")).toHaveLength(1);
  seeNo("Nobody has started it yet");
});

test("History and a profile do not pass off a held or late win", async () => {
  const won = { status: "won", elapsed_ms: 41_000 } as const;
  const results = ([null, "late", "doubted"] as const).map((no_time) => ({
    ...new SiteGame().view,
    ...won,
    no_time,
  }));
  site.on("GET /api/v1/games", { count: 3, results });
  site.on("GET /api/v1/statistics", { variants: [] });
  site.on("GET /api/v1/races", () => new Response(null, { status: 404 }));
  site.on("GET /api/v1/players/{username}", {
    ...{ username: "ann", joined: "2026-01", boards_won: 1, medals: [], recent: [] },
    streak: { current: 1, best: 1, won_today: true },
  });
  await open("/profile");
  expect(select(".rows .badge").map(textOf)).toEqual([
    "Won 0:41",
    "Won late 0:41",
    "Not counted 0:41",
  ]);
  await open("/players/ann");
  see("A win that is being checked");
});

test("a shared deal lists a win that set no time, and warns that a repeat sets none", async () => {
  const helped = {
    username: "ann",
    elapsed_ms: 60_000,
    moves: 51,
    mine: true,
    no_time: "assisted",
  } as const;
  site.on(
    "GET /api/v1/deals/{code}",
    sharedDeal({ times_after_help: [helped], no_time: "repeat" }),
  );
  await open("/deal/code");
  expect(all("row").slice(1).map(textOf)).toEqual(["ann You1:00With help51"]);
  see("Only your first game of a deal can set a time");
});

test("a repeat's win screen says that it sets no time, and shares none to beat", async () => {
  const game = await openTable({ position: ONE_MOVE_LEFT, deal: "code" });
  site.on("GET /api/v1/games", { count: 1, results: [{ ...game.view, no_time: "repeat" }] });
  await tap("9S");
  see("Only your first game of a deal can set a time");
  expect((await sharedBy("Share deal"))[0]).toBe("Try this deal of Yukon Kings.");
});
