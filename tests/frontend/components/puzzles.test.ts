import { beforeEach, expect, test, vi } from "vitest";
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
  setOnline,
  setPreferences,
  sharedBy,
  textOf,
  wait,
} from "./support/page";
import { board, endLogin, logIn, type Schemas, TODAY, win } from "./support/replies";
import { errorPage, refusal, site } from "./support/site";
import { cardsThatAre, drag, drawn, notice, pileOf, SiteGame } from "./support/table";

const NEXT = "POST /api/v1/puzzles/next";
const ANSWER = "POST /api/v1/puzzles/{id}/answer";

/** 8S can move between the red nines. 7H turns up a card, and 7D does not. */
function puzzle(fields: Partial<Schemas["Puzzle"]> = {}): Schemas["Puzzle"] {
  const position = "KC 9H / KS 9D 8S / ?? | 7H / 2C 7D / - / - / -";
  const flags = { own: false, answered: false, rated: true };
  const table = { variant: "kings", position } as const;
  return { id: "abc", ...table, foundations: [0, 0, 0, 0], ...flags, rating: 1000, ...fields };
}

const REASON = "The 7♥ needs the 8♠ more than the 7♦ does.";
const FACTS = { best: ["7H-2"], best_odds: 0.8, worse: ["8S-1", "7D-1"], worse_odds: 0.35 };
const SHARED = { ...FACTS, reason: REASON, puzzle_rating: 900 };
const RIGHT = { ...SHARED, right: true, choice: FACTS.best, odds: 0.8, rating: 1040, change: 40 };
const WRONG = {
  ...SHARED,
  right: false,
  choice: FACTS.worse,
  odds: 0.35,
  rating: 970,
  change: -30,
};

const sent = () => site.received(ANSWER).map(({ body }) => body.moves);

beforeEach(() => {
  setPreferences({});
  site.on("GET /api/v1/puzzles/{id}", ({ path }) => puzzle({ id: path.id }));
  site.on(ANSWER, ({ body }) => (body.moves.at(-1)?.startsWith("7H") ? RIGHT : WRONG));
});

test("Learn leads to a puzzle, which is waited for, and a right answer to the next", async () => {
  site.on(NEXT, puzzle());
  const finish = site.on(NEXT, { detail: "A puzzle is being made." });
  await open("/learn/kings");
  await follow("Solve a puzzle");
  see("Making a new puzzle");
  finish();
  await wait(1000);
  expect(address()).toBe("/puzzle/abc");

  await drag("7H", 2);
  expect(notice("Right! Rating +40")).toHaveTextContent(REASON);
  see("Your rating: 1040");
  site.on(NEXT, puzzle({ id: "def", rating: 1040 }));
  await press("Next puzzle");
  expect(address()).toBe("/puzzle/def");
  see("Find the best move");
});

test("an address that was only opened makes no guest", async () => {
  await open("/puzzles/kings");
  expect(get("button", "Start a puzzle")).toBeInTheDocument();
  expect(site.received(NEXT)).toEqual([]);
});

test("moves that make no progress are free, and those undone are not sent", async () => {
  await open("/puzzle/abc");
  await drag("8S", 1);
  see("this is not your answer yet");
  await press("Undo");
  for (const pile of [1, 2, 1]) await drag("8S", pile);
  expect(sent()).toEqual([]);
  await drag("7D", 1);
  expect(sent()).toEqual([["8S-1", "7D-1"]]);
});

test("a wrong answer shows both moves with their odds, and can be tried again unrated", async () => {
  await open("/puzzle/abc");
  await drag("8S", 1);
  await drag("7D", 1);
  see("There is a better move. Rating -30");
  expect(["7H", "7D"].map((card) => drawn(card).dataset.tag)).toEqual(["80%", "35%"]);
  expect([pileOf("8S"), pileOf("7D"), cardsThatAre("lit")]).toEqual([2, 4, ["7H"]]);
  await press(/^Your move 35%/);
  await wait(1200);
  expect([pileOf("8S"), pileOf("7D")]).toEqual([1, 4]);

  site.on(ANSWER, { ...RIGHT, rating: 970, change: null });
  await press("Try again");
  see("This try does not change your rating");
  await wait(600);
  await drag("7H", 2);
  expect(notice("Right!")).toBeInTheDocument();
  see("Your rating: 970");
});

test("the same answer on a later visit claims no second change", async () => {
  site.on("GET /api/v1/puzzles/{id}", puzzle({ answered: true, rated: false }));
  await open("/puzzle/abc");
  await drag("7H", 2);
  seeNo("+40");
});

test("an answer that did not arrive is sent again", async () => {
  const mend = site.on(ANSWER, errorPage(503));
  await open("/puzzle/abc");
  await drag("7H", 2);
  see("Your move was not checked");
  mend();
  await press("Send it again");
  see("Right! Rating +40");
});

test("an answer made offline is sent when the network is back", async () => {
  await open("/puzzle/abc");
  await setOnline(false);
  await drag("7H", 2);
  see("Your move was not checked");
  await setOnline(true);
  see("Right! Rating +40");
});

test("a request that hangs is given up", async () => {
  await open("/puzzle/abc");
  vi.spyOn(globalThis, "fetch").mockImplementationOnce(
    (_, options) =>
      new Promise((_resolve, reject) => options?.signal?.addEventListener("abort", reject)),
  );
  await drag("7H", 2);
  await wait(29_000);
  see("Checking your move");
  await wait(1000);
  await press("Send it again");
  see("Right! Rating +40");
});

test("a guest's rating is not passed off as that of a player whose login has ended", async () => {
  logIn();
  await open("/puzzle/abc");
  endLogin();
  await drag("7H", 2);
  see("You are logged out");
  seeNo("Your rating");
  expect(get("link", "Log in")).toHaveAttribute("href", "/login?next=%2Fpuzzle%2Fabc");
});

test("a puzzle is shared by its link, and played out", async () => {
  const game = new SiteGame({ mode: "custom" }).serve();
  site.on("POST /api/v1/puzzles/{id}/play", game.view);
  await open("/puzzle/abc");
  expect((await sharedBy("Share this puzzle")).at(-1)).toBe(`${location.origin}/puzzle/abc`);
  await drag("7H", 2);
  await press("Play from here");
  expect(address()).toBe(`/game/${game.view.id}`);
});

test("a player's own mistake says so, and cannot be shared", async () => {
  site.on("GET /api/v1/puzzles/{id}", puzzle({ own: true, rated: false }));
  await open("/puzzle/abc");
  see("from one of your games");
  expect(all("button", "Share this puzzle")).toEqual([]);
});

test("a puzzle that does not exist says so", async () => {
  site.on("GET /api/v1/puzzles/{id}", refusal(404, "not_found", "There is no such puzzle."));
  await open("/puzzle/abc");
  see("There is no such puzzle.");
});

test("the profile has the rating over time, and the commonest mistakes", async () => {
  site.on("GET /api/v1/statistics", { variants: [] });
  site.on("GET /api/v1/races", () => new Response(null, { status: 404 }));
  site.on("GET /api/v1/puzzles/record", {
    ...{ rating: 1040, answered: 3, solved: 1 },
    history: [970, 1110, 1040].map((rating, day) => ({ at: `2026-03-0${day + 1}T12:00Z`, rating })),
    mistakes: [{ mistake: "home", count: 2 }],
  });
  await open("/profile");
  expect(get("img", /^Your puzzle rating/)).toHaveAccessibleName(/first 970, latest 1040/);
  expect(select(".time-chart-scale span").map(textOf)).toEqual(["1200", "1050", "900"]);
  see(/Sending a card home too soon\s*2/);
});

test("a daily board offers a puzzle once it is won", async () => {
  await open(`/daily/${TODAY}/kings`);
  seeNo("Solve a puzzle");
  site.on("GET /api/v1/daily/{date}/{variant}", board({ me: win() }));
  await reload();
  expect(get("link", /^Solve a puzzle/)).toHaveAttribute("href", "/puzzles/kings");
});
