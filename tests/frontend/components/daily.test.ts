/** A board's own page, its leaderboard, and the calendar. */

import { within } from "@testing-library/preact";
import { expect, test, vi } from "vitest";
import {
  address,
  all,
  follow,
  get,
  open,
  press,
  reload,
  see,
  seeNo,
  select,
  setPreferences,
  sharedBy,
  submit,
  textOf,
} from "./support/page";
import {
  board,
  calendar,
  endLogin,
  entry,
  LOG_IN,
  leaderboard,
  letIn,
  logIn,
  needsLogin,
  SIGN_UP,
  TODAY,
  today,
  win,
} from "./support/replies";
import { site } from "./support/site";
import { dealOnRequest, ONE_MOVE_LEFT, openTable, SiteGame } from "./support/table";

const BOARD = "GET /api/v1/daily/{date}/{variant}";
const LEADERBOARD = "GET /api/v1/daily/{date}/{variant}/leaderboard";
const ADJACENT = "GET /api/v1/daily/{date}/{variant}/adjacent";
const PLAY = "POST /api/v1/daily/{date}/{variant}/play";
const TODAYS = `/daily/${TODAY}/kings`;
const PAST = board({ date: "2026-03-08", is_today: false, closed: true, deal: "past" });
const PASTS = `/daily/${PAST.date}/kings`;
const DAILY = { daily: { date: TODAY, variant: "kings" }, timed: true } as const;

const namesIn = (table: string) => [...get("table", table).querySelectorAll("bdi")].map(textOf);

test("a board's link survives a sign-up, and only Start starts the clock", async () => {
  await open("/daily/today/kings");
  expect(address()).toBe(TODAYS);
  letIn(SIGN_UP);
  await follow("Sign up to play");
  await submit("Sign up", { username: "ann", password: "secret" });
  expect(address()).toBe(TODAYS);
  for (const words of [
    "You get one game",
    "You can undo moves",
    "You have two breaks",
    "A win with help is not ranked",
    "Play a shuffle first",
  ])
    see(words);

  const { view } = new SiteGame(DAILY).serve();
  site.on(PLAY, view);
  await press("Start");
  expect(address()).toBe(`/game/${view.id}`);
  site.on(BOARD, board({ me: entry({ game: view.id }) }));
  await open(TODAYS);
  expect(get("link", "Continue")).toHaveAttribute("href", `/game/${view.id}`);
});

test("Start does not begin an unranked game once midnight has passed", async () => {
  logIn();
  await open(TODAYS);
  site.on(BOARD, board({ is_today: false }));
  // The device has just woken, and the page has not noticed yet.
  vi.setSystemTime(Date.now() + 13 * 3_600_000);
  await press("Start");
  expect([address(), get("button", "Play this board")]).toEqual([TODAYS, expect.anything()]);
});

test("Start with a login that has ended offers to log in", async () => {
  logIn();
  await open(TODAYS);
  endLogin();
  site.on(PLAY, needsLogin);
  await press("Start");
  letIn(LOG_IN);
  await follow("Log in again");
  await submit("Log in", { username: "ann", password: "secret" });
  expect(get("button", "Start")).toBeInTheDocument();
});

test("a guest at today's board plays yesterday's with one press", async () => {
  const yesterday = { ...PAST, date: "2026-03-10" };
  site.on(ADJACENT, { previous: yesterday.date, next: null });
  site.on(BOARD, ({ path }) => (path.date === yesterday.date ? yesterday : board()));
  const games = dealOnRequest();
  await open(TODAYS);
  expect(get("link", "Sign up to play")).toBeInTheDocument();
  await press("Play yesterday's board");
  expect(site.received("POST /api/v1/games")[0]?.body).toEqual({ variant: "kings", deal: "past" });
  expect(address()).toBe(`/game/${games[0]?.view.id}`);
});

test.each([
  [1, "Pacific/Kiritimati"],
  [-1, "Pacific/Pago_Pago"],
])("a device that is %i day off, in %s, shows the same board and countdown", async (days, zone) => {
  vi.stubEnv("TZ", zone);
  vi.setSystemTime(Date.now() + days * 86_400_000);
  site.on("GET /api/v1/daily", today());
  setPreferences({});
  await open("/");
  expect(select("h1").map(textOf)).toEqual(["Wednesday 11 March"]);
  expect(get("timer")).toHaveTextContent(/^(12:00:00|11:59:59)$/);
});

test("only a fair board is marked", async () => {
  setPreferences({});
  await open("/");
  expect(get("link", "Play the board")).toBeInTheDocument();
  seeNo("No guessing needed");
  site.on("GET /api/v1/daily", today({ boards: [board({ fair: true })] }));
  await reload();
  expect(select(".banner")[0]).toHaveTextContent(
    "No guessing neededThe computer wins it without seeing",
  );
});

test("a held win tells its player, and shows no place", async () => {
  logIn();
  const held = win({ state: "held", rank: null, reason: "It was very fast." });
  site.on(BOARD, board({ me: held }));
  site.on(LEADERBOARD, leaderboard({ me: held }));
  await openTable({ ...DAILY, position: ONE_MOVE_LEFT, actions: ["9S-1"] });
  see("Being checked. It was very fast.");
  seeNo(/#\d/);
  await follow("Leaderboard");
  see("Being checked. It was very fast.");
  seeNo(/#\d/);
});

test("the slowest winner finds their place below the top, and in the histogram", async () => {
  const wins = [..."abcdefghijk"].map((username, at) => ({
    ...{ username, rank: at + 1, elapsed_ms: 120_000 + 30_000 * at },
    ...{ moves: 61, undos: 0, breaks: 0 },
  }));
  const histogram = [2, 7].map((at) => ({
    from_ms: at * 60_000,
    to_ms: (at + 5) * 60_000,
    count: 1,
  }));
  site.on(LEADERBOARD, ({ query: { page } }) =>
    leaderboard({
      ...{ board: PAST, count: 11, started: 12, histogram },
      me: win({ rank: 11, elapsed_ms: 420_000 }),
      results: page === "2" ? wins.slice(10) : wins.slice(0, 10),
      neighbours: page === "2" ? [] : wins.slice(9),
      assisted: { count: 1, results: wins.slice(0, 1).map((won) => ({ ...won, username: "z" })) },
      turnout: [{ how_far: 100, count: 12 }],
    }),
  );
  logIn("k");
  await open(`${PASTS}/leaderboard`);
  see("Around you");
  see("12 started");
  expect(
    get("table", "Ranked wins").querySelector("tbody:last-child tr:last-child"),
  ).toHaveTextContent("11kYou7:00");
  expect(namesIn("Wins with help")).toEqual(["z"]);
  expect(within(get("list", "Winning times")).getByText("You").parentElement).toHaveTextContent(
    "7:00 to",
  );

  await press("Next page");
  expect(namesIn("Ranked wins")).toEqual(["k"]);
  await reload();
  see("Page 2 of 2");
});

test("a past board offers today's, its replays and an unranked game", async () => {
  const result = { username: "bob", elapsed_ms: 150_000, moves: 1, undos: 0, breaks: 0 };
  const frames = [{ position: ONE_MOVE_LEFT, foundations: [0, 0, 0, 0], action: null, at_ms: 0 }];
  site.on(
    "GET /api/v1/calendar",
    calendar({ days: [{ date: PAST.date, boards: [{ ...PAST, won_after_close: false }] }] }),
  );
  site.on(BOARD, PAST);
  site.on(LEADERBOARD, leaderboard({ board: PAST, count: 1, results: [{ ...result, rank: 1 }] }));
  site.on("GET /api/v1/daily/{date}/{variant}/solution", { frames });
  site.on("GET /api/v1/daily/{date}/{variant}/replays/{username}", {
    ...result,
    frames,
    progress: [],
    assisted: false,
  });
  await open("/calendar");
  await follow(/Sunday 8 March/);
  expect(get("link", /Play today's board/)).toHaveAttribute("href", TODAYS);

  await follow(/^Leaderboard/);
  await follow("Watch bob's win");
  see("2:30");
  see("Race it");
  expect(all("slider")).toHaveLength(1);
  await follow("Back to the leaderboard");
  await follow("Watch a solution");
  expect(all("slider")).toHaveLength(1);

  dealOnRequest();
  await open(PASTS);
  await press("Play this board");
  expect(address()).toMatch("/game/");
});

test("the days of a leaderboard lead only to boards", async () => {
  site.on(LEADERBOARD, ({ path }) => leaderboard(path.date === PAST.date ? { board: PAST } : {}));
  site.on(ADJACENT, ({ path }) =>
    path.date === PAST.date ? { previous: null, next: TODAY } : { previous: PAST.date, next: null },
  );
  await open("/daily/today/kings/leaderboard");
  await press("Previous day");
  expect(select("h2").map(textOf)).toContain("Sunday 8 March");
  expect(get("button", "Next day")).toBeEnabled();
  expect(get("button", "Previous day")).toBeDisabled();
});

test("a late win is marked apart, and so is a day that was won in the other game", async () => {
  logIn();
  const late = { ...PAST, me: win({ state: "unranked", late: true, rank: null }) };
  const days = [
    { date: PAST.date, boards: [late] },
    { date: "2026-03-09", boards: [{ ...PAST, date: "2026-03-09", won_after_close: true }] },
    { date: TODAY, boards: [board({ me: win() }), board({ variant: "hard" })] },
  ].map((day) => ({
    ...day,
    boards: day.boards.map((one) => ({ won_after_close: false, ...one })),
  }));
  site.on("GET /api/v1/calendar", calendar({ days }));
  site.on(BOARD, late);
  await open("/calendar");
  expect(get("link", /Monday 9 March.*Won late/)).toBeInTheDocument();
  await follow(/Sunday 8 March.*Won late/);
  expect((await sharedBy("Share result"))[1]).toMatch(/ · not ranked$/);

  await open("/calendar?variant=hard");
  expect(select("[aria-current=date]")[0]).toHaveTextContent("Another board won");
});
