/** Ordinary replies of the API. A test passes in the fields that it is about. */

import type { components } from "../../../../frontend/src/api/schema";
import { site } from "./site";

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
  preferences: {},
  sends_mail: false,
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
  is_today: true,
  closed: false,
  deal: null,
  players: 0,
  wins: 0,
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
  grade: null,
  winnable: true,
  fair: false,
  times: [],
  times_after_help: [],
  unfinished: null,
});

export function logIn(username = "ann", fields: Partial<Schemas["Me"]> = {}): void {
  const account = me({ username, account: 1, ...fields });
  site.on("GET /api/v1/me", account);
  site.on("PATCH /api/v1/me", account);
}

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
  site.on("GET /api/v1/leagues", { results: [] });
  site.on("GET /api/v1/race-invitations", { leagues: [], results: [] });
  site.on("GET /api/v1/reminders", reminders());
}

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
