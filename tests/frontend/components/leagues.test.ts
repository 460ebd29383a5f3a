import { expect, test, vi } from "vitest";
import {
  address,
  all,
  choose,
  field,
  fill,
  follow,
  get,
  open,
  pick,
  press,
  reload,
  see,
  seeNo,
  select,
  sharedBy,
  submit,
  textOf,
  toggle,
  wait,
} from "./support/page";
import {
  endLogin,
  LOG_IN,
  league,
  letIn,
  logIn,
  NOW,
  needsLogin,
  type Schemas,
  TODAY,
} from "./support/replies";
import { errorPage, noReply, refusal, site } from "./support/site";

const SEASONS = "/api/v1/leagues/{id}/seasons";
const SEASON = `${SEASONS}/{season}` as const;
const MARCH = { id: "march", name: "2026-03", first_day: "2026-03-01", last_day: "2026-03-31" };
const PLAN = { best_days: null, repeats: false, is_over: false };
const WEEK = { first_day: "2026-03-09", last_day: "2026-03-15", founded: "2026-01-01" };

function row(rank: number, username: string | null, fields: Partial<Schemas["SeasonRow"]> = {}) {
  const score = { points: 10, wins: 1, effort: 60_000, days_scored: 1, tie: null };
  return { rank, username, has_profile: true, ...score, ...fields };
}

function season(fields: Partial<Schemas["Season"]>): Schemas["Season"] {
  const rules = { scoring: "friendly", variant: null } as const;
  return { ...MARCH, ...PLAN, ...rules, champions: [], table: [], ...fields };
}

/** Ann is the last of `names`, and bob owns the league unless she does. */
function setUp(names: string[], role: Schemas["Member"]["role"], seasons: Schemas["Season"][]) {
  logIn();
  const owner = role === "owner" ? "ann" : "bob";
  const members = [...names, "ann"].map((username) => ({
    username,
    role: username === owner ? "owner" : username === "ann" ? role : "member",
    joined_at: NOW,
    has_profile: true,
  })) satisfies Schemas["Member"][];
  const own = league({ members, member_count: members.length, owner, is_owner: owner === "ann" });
  site.on("GET /api/v1/leagues/{id}", own);
  const day = { date: TODAY, today: TODAY, boards: [], members: [] };
  site.on("GET /api/v1/leagues/{id}/days/{date}", day);
  site.on("GET /api/v1/leagues/{id}/weeks/{date}", { ...WEEK, is_over: false, members: [] });
  site.on("GET /api/v1/leagues/{id}/champions", { count: 0, results: [] });
  site.on("GET /api/v1/leagues/{id}/head-to-head", { days: 28, results: [] });
  site.on(`GET ${SEASONS}`, () => ({ results: seasons }));
  site.on(
    `GET ${SEASON}`,
    ({ path }) => seasons.find(({ id }) => id === path.season) ?? season({}),
  );
  return own;
}

const names = () => select(".places .player-name").map(textOf);

test("a season starts as this month, and a refusal stands at its field", async () => {
  // Spanish writes its months in lower case.
  vi.spyOn(navigator, "languages", "get").mockReturnValue(["es"]);
  const seasons: Schemas["Season"][] = [];
  setUp(["bob"], "organiser", seasons);
  await open("/leagues/league");
  seeNo("Seasons");
  await press("Start a season", "Next month");
  expect(field("last_day").value).toBe("2026-04-30");
  await press("This month");
  await toggle("Repeat every month");
  site.on(`POST ${SEASONS}`, refusal(400, "too_many_best_days", "Too many."));
  await submit("Create season", { best_days: "40" });
  expect(field("best_days")).toHaveAccessibleDescription("Too many.");

  site.on(`POST ${SEASONS}`, ({ body }) => {
    seasons.push(season(body));
    return season(body);
  });
  await submit("Create season", { best_days: "20" });
  expect(seasons).toEqual([season({ name: "2026-03", best_days: 20, repeats: true })]);
  see("Marzo de 2026");
  see("21 days left");
  see("best 20 days count");
});

test("a season's form opens again as it was, after the login has ended", async () => {
  setUp(["bob"], "organiser", []);
  await open("/leagues/league");
  await press("Start a season", "Next month");
  await toggle("Repeat every month");
  endLogin();
  site.on(`POST ${SEASONS}`, needsLogin);
  await submit("Create season", { name: "Spring", best_days: "20" });
  await follow("Log in again");
  letIn(LOG_IN);
  await submit("Log in", { username: "ann", password: "secret" });
  const values = ["name", "last_day", "best_days"].map((name) => field(name).value);
  expect(values).toEqual(["Spring", "2026-04-30", "20"]);
  expect(get("switch", "Repeat every month")).toBeChecked();

  await press("Close");
  await reload();
  seeNo("Season name");
});

test("a new league's form is kept for its own account, until it is sent", async () => {
  const made = setUp([], "owner", []);
  site.on("GET /api/v1/leagues", { results: [] });
  site.on("POST /api/v1/leagues", made);
  await open("/leagues");
  await fill(field("name"), "Cousins");
  await pick("Moves");
  logIn("bob", { account: 2 });
  await reload();
  expect(field("name").value).toBe("");
  logIn();
  await reload();
  await press("Create league");
  expect(site.received("POST /api/v1/leagues")).toMatchObject([
    { body: { name: "Cousins", scoring: "moves" } },
  ]);
  await follow("Leagues");
  expect(field("name").value).toBe("");
});

test("a report that was not sent is kept", async () => {
  setUp(["bob", "cyd"], "member", []);
  site.on("POST /api/v1/reports", noReply);
  await open("/leagues/league");
  await press("Report");
  await choose("Player", "cyd");
  await fill(field("note"), "Rude");
  await reload();
  await press("Send the report");
  expect(site.received("POST /api/v1/reports")).toMatchObject([
    { body: { kind: "name", username: "cyd", note: "Rude" } },
  ]);
});

test("a season says why each tie fell as it did, and a past one keeps its trophy", async () => {
  const table = [
    row(1, "bob"),
    row(2, "cyd", { tie: "time", effort: 125_000 }),
    row(2, "dee", { tie: "shared", effort: 125_000 }),
    row(4, "ann", { tie: "wins" }),
  ];
  const days = { first_day: "2026-01-01", last_day: "2026-01-31" };
  const won = { is_over: true, champions: [null], table: [row(1, null)] };
  const past = season({ id: "past", name: "Frost", ...days, ...won });
  setUp(["bob", "cyd", "dee"], "member", [season({ table }), past]);
  await open("/leagues/league");
  see("March 2026");
  expect(select(".places small").map(textOf)).toEqual([
    "1:05 slower than bob",
    "Shares a place with cyd",
    "Fewer ranked wins than dee",
  ]);
  expect(all("button", /Start a season|Change season|Manage/)).toEqual([]);
  await follow(/Frost/);
  expect(select(".season-trophy").map(textOf)).toEqual(["Champion Deleted account"]);
});

test("a large league opens on its leaders and the player, and finds anyone else", async () => {
  const others = ["bob", ...Array.from({ length: 30 }, (_, index) => `p${index}`), "Zoë"];
  const table = [...others, "ann"].map((name, index) => row(index + 1, name));
  setUp(others, "member", [season({ table })]);
  await open("/leagues/league");
  expect(names()).toEqual(["bob", "p0", "p1", "ann"]);
  await pick("Seasons");
  expect(names()).toHaveLength(13);
  await fill(get("searchbox", "Find a member"), "zoe");
  expect(names()).toEqual(["Zoë"]);
});

test("only the owner names organisers, and an organiser cannot remove the owner", async () => {
  const own = setUp(["bob", "cyd"], "owner", []);
  const roles: string[] = [];
  site.on("PUT /api/v1/leagues/{id}/members/{username}", ({ path, body }) => {
    roles.push(`${path.username} ${body.role}`);
    return own;
  });
  await open("/leagues/league");
  await press("Manage cyd");
  await toggle("Organiser");
  await press("Make owner", "Make owner");
  expect(roles).toEqual(["cyd organiser", "cyd owner"]);

  setUp(["bob", "cyd"], "organiser", []);
  await open("/leagues/league");
  expect(all("button", /Manage bob|Delete/)).toEqual([]);
  await press("Manage cyd");
  expect([...all("switch", "Organiser"), ...all("button", "Make owner")]).toEqual([]);
  expect(get("button", "Remove from league")).toBeEnabled();
});

const CHAT = "/api/v1/leagues/{id}/chat";

function sheet(count: number): Schemas["Sheet"] {
  const places = Array.from({ length: count }, (_, index) => ({
    rank: index + 1,
    username: index === 1 ? null : `p${index}`,
    points: count - index,
  }));
  return { ...MARCH, period: "season", is_final: false, places };
}

test("a season is shared as its first ten places, without a hidden name", async () => {
  setUp(["bob"], "member", [season({ table: [row(1, "bob")] })]);
  site.on(`GET ${SEASON}/sheet`, sheet(12));
  await open("/leagues/league");
  seeNo("Wall and chat");
  await press("Share the season");
  const lines = await sharedBy("Share as text");
  expect(lines).toHaveLength(12);
  expect([...lines.slice(0, 3), lines.at(-1)]).toEqual([
    "♠ Cousins · March 2026 · Results so far",
    "🥇 p0 · 12 points",
    "🥈 Name hidden · 11 points",
    "2 more members are not shown.",
  ]);
});

test("members are told of the wall link and the chat", async () => {
  const own = setUp(["bob"], "member", []);
  await open("/leagues/league");
  seeNo("names and points");
  Object.assign(own, { has_wall: true, chat: { service: "slack", is_on: true } });
  await reload();
  see("wall link is on");
  see("in a group chat");
});

test("an organiser is told of a dead chat, and a bad address stands at its field", async () => {
  const own = setUp(["bob"], "organiser", []);
  own.chat = { service: "slack", is_on: false };
  await open("/leagues/league");
  see("its posts were turned off");
  await press("Connect again");
  site.on(`PUT ${CHAT}`, refusal(400, "invalid_webhook", "Not a webhook."));
  await submit("Send a test and connect", { address: "nowhere" });
  expect(field("address")).toHaveAccessibleDescription(/Not a webhook/);
  site.on(`PUT ${CHAT}`, () => Object.assign(own, { chat: { service: "slack", is_on: true } }));
  await submit("Send a test and connect", { address: "https://chat.example.org/hook" });
  seeNo("its posts were turned off");
  get("button", "Disconnect");
});

test("a wall keeps its results through a failure, and drops them once it is off", async () => {
  const WALL = "GET /api/v1/walls/{code}";
  site.on(WALL, { name: "Cousins", sheets: [sheet(3)] });
  await open("/wall/code");
  site.on(WALL, errorPage(502));
  await wait(60_000);
  see("p0");
  see("these results may be old");
  site.on(WALL, refusal(404, "not_found", "Gone."));
  await wait(60_000);
  seeNo("p0");
  see("This wall link is off");
});

test("a wall names its day by the date, which need not be the viewer's today", async () => {
  const ended = { ...sheet(0), is_final: true };
  const day = { ...sheet(0), period: "day", first_day: "2026-03-12" } as const;
  site.on("GET /api/v1/walls/{code}", { name: "Cousins", sheets: [ended, day] });
  await open("/wall/code");
  expect(get("region", /Thursday,? 12 March/)).toHaveTextContent("Nobody has points yet.");
  expect(get("region", "March 2026")).toHaveTextContent("Nobody scored");
  seeNo(/today|this week/i);
});

test("a league whose reply was lost is not made again by a second press", async () => {
  const made = setUp([], "owner", []);
  const results = [{ ...made, id: "older" }];
  site.on("GET /api/v1/leagues", () => ({ results }));
  site.on("POST /api/v1/leagues", () => {
    results.push(made);
    return noReply();
  });
  await open("/leagues");
  await submit("Create league", { name: made.name });
  await press("Create league");
  expect([results.length, address()]).toEqual([2, `/leagues/${made.id}`]);
});
