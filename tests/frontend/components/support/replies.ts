/** Ordinary replies of the API. A test passes in the fields that it is about. */

import type { components } from "../../../../frontend/src/api/schema";
import { refusal, site } from "./site";

export type Schemas = components["schemas"];

export const TODAY = "2026-03-11";
export const NOW = `${TODAY}T12:00:00Z`;
export const MIDNIGHT = "2026-03-12T00:00:00Z";

export const SITE: Schemas["Site"] = {
  name: "Yukon",
  logo: "/logo.svg",
  welcome: null,
  announcement: null,
  contact: null,
  links: [],
};

function reply<Name extends keyof Schemas>(_name: Name, usual: Schemas[Name]) {
  return (fields: Partial<Schemas[Name]> = {}): Schemas[Name] =>
    ({
      ...(usual as object),
      ...fields,
    }) as Schemas[Name];
}

export const me = reply("Me", {
  username: null,
  account: null,
  renamed_from: null,
  is_staff: false,
  listed: true,
  time_zone: null,
  language: null,
  preferences: {},
  sends_mail: false,
  prints_mail: false,
  signup: "open",
});

export const board = reply("Board", {
  date: TODAY,
  variant: "kings",
  title: "",
  grade: "gentle",
  fair: false,
  voided: false,
  ends_at: MIDNIGHT,
  closes_at: "2026-03-12T01:00:00Z",
  final_at: "2026-03-12T01:00:00Z",
  day_begun: true,
  is_today: true,
  closed: false,
  deal: null,
  players: 0,
  wins: 0,
  started: 0,
  won: 0,
  me: null,
  revealed: false,
});

export const today = reply("Today", {
  date: TODAY,
  now: NOW,
  ends_at: MIDNIGHT,
  boards: [board()],
  streak: null,
});

/** A game in play on today's board. */
export const entry = reply("PlacedEntry", {
  date: TODAY,
  variant: "kings",
  game: "game",
  state: "playing",
  won: false,
  late: false,
  elapsed_ms: null,
  moves: null,
  undos: null,
  paused: false,
  breaks: 0,
  furthest: 0,
  skill: null,
  points: 0,
  reason: null,
  rank: null,
  percentile: null,
  listed: true,
});

export const win = reply("PlacedEntry", {
  ...entry({ state: "ranked", won: true, furthest: 100, rank: 3, points: 110 }),
  ...{ elapsed_ms: 150_000, moves: 61, undos: 0 },
});

export const leaderboard = reply("Leaderboard", {
  board: board(),
  count: 0,
  results: [],
  me: null,
  neighbours: [],
  histogram: [],
  assisted: { count: 0, results: [] },
  started: 0,
  turnout: [],
  recent: [],
});

export const hint = reply("Hint", {
  version: 0,
  verdict: "winnable",
  move: null,
  reason: null,
  undo: null,
  deal_lost: false,
  bad_luck: false,
});

export const sharedDeal = reply("SharedDeal", {
  code: "code",
  variant: "kings",
  mode: "shuffle",
  grade: null,
  winnable: true,
  fair: false,
  times: [],
  times_after_help: [],
  no_time: null,
  unfinished: null,
});

export const reminders = reply("Reminders", {
  local_time: "19:00",
  time_zone: "UTC",
  by_mail: false,
  board: true,
  beaten: false,
  race: false,
  week: false,
  devices: [],
  push_key: "key",
  can_be_mailed: false,
  stopped: false,
  offer: false,
});

export const calendar = reply("Calendar", {
  month: TODAY.slice(0, 7),
  today: TODAY,
  first_day: "2026-01-01",
  streak: null,
  won: null,
  medal_days: { bronze: 10, silver: 20, gold: 31 },
  days: [],
});

export const standings = reply("Standings", {
  variant: "kings",
  variants: ["kings"],
  period: "all",
  first_day: null,
  last_day: null,
  scoring: "time",
  rule: { win_points: 100, bonus_under_ms: 600_000, ms_per_bonus_point: 6000 },
  count: 0,
  results: [],
  me: null,
  neighbours: [],
});

export const league = reply("League", {
  id: "league",
  name: "Cousins",
  member_count: 1,
  owner: "ann",
  is_owner: true,
  invite_code: "invite",
  scoring: "time",
  variant: null,
  members: [],
  has_wall: false,
  wall_code: null,
  chat: null,
});

export function logIn(username = "ann", fields: Partial<Schemas["Me"]> = {}): void {
  const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const account = me({ username, account: 1, time_zone: deviceZone, language: "en", ...fields });
  site.on("GET /api/v1/me", account);
  site.on("PATCH /api/v1/me", ({ body }) => {
    account.preferences = { ...account.preferences, ...body.preferences };
    account.time_zone = body.time_zone ?? account.time_zone;
    account.language = body.language ?? account.language;
    return account;
  });
}

export const LOG_IN = "POST /_allauth/browser/v1/auth/login";
export const SIGN_UP = "POST /_allauth/browser/v1/auth/signup";

/** Has the login or sign-up form let in whoever it names. */
export function letIn(route: typeof LOG_IN | typeof SIGN_UP): void {
  site.on(route, ({ body }) => {
    logIn(body.username);
    return { status: 200 };
  });
}

/** As when the session runs out, of which the page is not told. */
export function endLogin(): void {
  site.on("GET /api/v1/me", me());
}

export const needsLogin = () => refusal(401, "not_authenticated", "Log in first.");

/** What many pages ask for, as a guest on a quiet site gets it. */
export function answerCommonRoutes(): void {
  site.on("GET /api/v1/me", me());
  site.on("GET /api/v1/site", SITE);
  site.on("GET /api/v1/entrance", { refusal: null, passkeys: false, provider: null });
  site.on("GET /api/v1/games", { count: 0, results: [] });
  site.on("GET /api/v1/games/{id}/progress", { progress: [] });
  site.on("GET /api/v1/games/{id}/scores", { state: "secret", scores: null });
  site.on("GET /api/v1/daily", () => today({ now: new Date().toISOString() }));
  site.on("GET /api/v1/daily/{date}/{variant}", board());
  site.on("GET /api/v1/daily/{date}/{variant}/adjacent", { previous: null, next: null });
  site.on("GET /api/v1/daily/{date}/{variant}/leaderboard", leaderboard());
  site.on("GET /api/v1/daily/{date}/{variant}/mates", { results: [] });
  site.on("GET /api/v1/calendar", calendar());
  site.on("GET /api/v1/standings", standings());
  site.on("GET /api/v1/leagues", { results: [] });
  site.on("GET /api/v1/race-invitations", { leagues: [], results: [] });
  site.on("GET /api/v1/reminders", reminders());
  const unrated = { rating: 1000, answered: 0, solved: 0, history: [], mistakes: [] };
  site.on("GET /api/v1/puzzles/record", unrated);
}
