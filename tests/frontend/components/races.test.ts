import { expect, test } from "vitest";
import {
  address,
  closePage,
  follow,
  open,
  press,
  reload,
  see,
  seeNo,
  select,
  setHidden,
  setOnline,
  setPreferences,
  submit,
  textOf,
  wait,
} from "./support/page";
import { NOW, type Schemas } from "./support/replies";
import { site } from "./support/site";
import { moves, SiteGame, tap } from "./support/table";

type Racer = Schemas["RacePlayer"];
type Race = Schemas["Race"];

const LINK = "/race/M623BZ";
const READ = "GET /api/v1/races/{code}";
const AWAY = "POST /api/v1/races/{code}/away";
const RESULT = "GET /api/v1/races/{code}/results/{number}";
const RAN = { starts_at: NOW, ends_at: new Date(Date.parse(NOW) + 1_800_000).toISOString() };

/** The first is the player, and the host. */
function racers(...each: Partial<Racer>[]): Racer[] {
  return each.map((fields, id) => ({
    ...{ id, name: `p${id}`, kind: "person", mine: !id, host: !id, presence: "here", ready: false },
    ...{ score: 0, status: "racing", how_far: 0, version: 0, moves: 0, place: null },
    ...{ elapsed_ms: null, too_fast: false, replayable: false, progress: [] },
    ...fields,
  }));
}

function serve(fields: Partial<Race> = {}): Race {
  const race: Race = {
    ...{ code: "M623BZ", number: 1, variant: "kings", grade: null, state: "lobby", now: NOW },
    ...{ starts_at: null, ends_at: null, game: null, deal: null, may_end: false },
    ...{ players: racers({}, {}), waiting: [], scores: [] },
    ...{ joined: true, removed: false, solo: false, members_only: false, closed: false },
    ...fields,
  };
  for (const route of [READ, AWAY, RESULT] as const) site.on(route, race);
  site.on("GET /api/v1/races", {
    record: { raced: 0, first: 0, won: 0, best_ms: null, solo: 0 },
    count: 0,
    results: [],
  });
  return race;
}

function serveRunning(fields: Partial<Race> = {}): Race {
  const game = new SiteGame({ timed: true, may_get_help: false }).serve();
  return serve({ ...RAN, state: "racing", game: game.view.id, ...fields });
}

function serveOver(players: Racer[], fields: Partial<Race> = {}): Race {
  return serve({ ...RAN, state: "over", players, ...fields });
}

const TWO_WINS = racers({ status: "won", place: 1 }, { status: "won", place: 2 });

test.each([
  ["going home", () => follow("Home")],
  ["hiding the page", () => setHidden(true)],
  ["closing the page", () => dispatchEvent(new Event("pagehide"))],
])("%s after a race tells the server", async (_, go) => {
  serveOver(TWO_WINS);
  await open(LINK);
  expect(site.received(AWAY)).toHaveLength(0);
  await go();
  const reads = site.received(READ).length;
  await wait(60_000 * Number(address() === "/"));
  expect(site.received(AWAY)).toHaveLength(1);
  expect(site.received(READ)).toHaveLength(reads);
});

test("a host who switches apps to send the link is not away yet", async () => {
  serve();
  await open(LINK);
  await setHidden(true);
  expect(site.received(AWAY)).toHaveLength(0);
});

test("a rematch waits in the lobby while the only rival is away", async () => {
  const over = serveOver(TWO_WINS);
  const players = racers({ ready: true }, { presence: "away" });
  const lobby = { ...over, state: "lobby", number: 2, starts_at: null, players } as const;
  site.on("POST /api/v1/races/{code}/rematch", lobby);
  await open(LINK);
  await press("Rematch");
  see("Waiting for a second player");
  see("A race starts without those who are away");
});

test("past results do not read the lobby, and their score has those who left", async () => {
  serveOver(TWO_WINS, { number: 2, scores: [{ id: 7, name: "cat", score: 3 }] });
  await open(`${LINK}/2`);
  see("cat3 points");
  await closePage();
  expect([...site.received(READ), ...site.received(AWAY)]).toEqual([]);
});

test("a race that nobody played has no podium, and no place in the history", async () => {
  const { code, number, variant } = serveOver(
    racers({ status: "unfinished" }, { status: "forfeited" }),
  );
  const own = { status: "unfinished", place: null, how_far: 0, elapsed_ms: null } as const;
  site.on("GET /api/v1/races", {
    record: { raced: 1, first: 0, won: 0, best_ms: null, solo: 0 },
    count: 1,
    results: [{ code, number, variant, starts_at: NOW, over: true, rivals: ["p1"], ...own }],
  });
  await open("/races");
  see("No place");
  await follow(/Against/);
  see("Nobody came first");
  expect(select(".podium")).toEqual([]);
});

test("the last player left ends the race from the table", async () => {
  setPreferences({});
  serveRunning({ players: racers({}, { status: "forfeited" }), may_end: true });
  await open(LINK);
  await press(/You can end the race/);
  const players = racers({ status: "unfinished", place: 1 }, { status: "forfeited", place: 2 });
  site.on("POST /api/v1/races/{code}/end", serveOver(players));
  await press("End the race");
  see("You came first");
});

test("a reload with no network keeps the table", async () => {
  setPreferences({});
  serveRunning();
  await open(LINK);
  await setOnline(false);
  await tap("9C");
  await reload();
  expect(moves()).toBe(1);
  expect(select(".race-bar")).toHaveLength(2);
});

test("of ten racers the strip shows the player and the leaders", async () => {
  serveRunning({ players: racers(...Array.from({ length: 10 }, (_, how_far) => ({ how_far }))) });
  await open(LINK);
  const cells = select(".race-strip > *").map(textOf);
  expect(cells).toEqual(["You0", "p66", "p77", "p88", "p99", "5 more"]);
});

test.each([
  "M62-3BZ",
  "M623BZ.",
  "https://yukon.example/race/M623BZ?from=chat/app",
  "Race me at Yukon: https://yukon.example/race/M623BZ.",
])("%s joins the race", async (code) => {
  const JOIN = "POST /api/v1/races/{code}/join";
  site.on(JOIN, serve());
  await open("/races");
  await submit("Join", { code });
  expect(site.received(JOIN)[0]?.path).toEqual({ code: "M623BZ" });
});

test("a link with a full stop after it opens the race", async () => {
  serve();
  await open(`${LINK}.`);
  expect(address()).toBe(LINK);
  see("Who is here");
});

test("a newcomer is told the rules in the lobby", async () => {
  serve();
  await open(LINK);
  see("A King can also go on an Ace");
  await press("OK");
  seeNo("A King can also go on an Ace");
});
