/**
 * Records the page's requests, which the load generator must reproduce. After a change to them,
 * `npm --prefix frontend test -- recording -u` writes the recording again.
 */

import { expect, test, vi } from "vitest";
import { localGameOf } from "../../../frontend/src/game/state";
import { closePage, follow, open, press, setPreferences, settle, wait } from "./support/page";
import { board, logIn, TODAY, win } from "./support/replies";
import { site } from "./support/site";
import { ACTIONS, ONE_MOVE_LEFT, openTable, SiteGame, tap } from "./support/table";

const DEAL =
  "TD / 6H | TS 6D 5C KS 8C / KH JH | JS 2S 4D TC TH / JC 4C 3H | AH 9C 7S QD QC / 8D 7C KC JD | 6C 7H AC 8S 3C / KD 3S 5D 6S 9H | 9D 4H AS 5H 9S / QS AD 2C 2D 3D 8H | 7D QH 2H 5S 4S";
const LINE = `9C-3 9S-1 7D-2 8H-1 2S-7 TD-3 KS-1 4D-2 AH-7 3H-1 4C-6 TH-4 3D-6 9D-2 2D-5 2C-1 AD-1
8C-6 QH-1 6C-6 JD-7 KC-2 7C-3 7S-5 8D-4 TS-7 5S-2 AC-1 AS-1 6H-3 QD-1 6D-4 9H-7 6S-7
5D-7 3S-4 2H-4 JC-1 4S-7 4H-3 8S-1 QC-6 JS-1 JH-6 TC-6 QS-3 3C-1 7H-6 5H-3 KC-2`.split(/\s/);
const SETTINGS = { seen_intro: true, animation: "off", sound: false, variant: "kings" } as const;
const DAILY = {
  mode: "daily",
  daily: { date: TODAY, variant: "kings" },
  timed: true,
  ms_left: 3_600_000,
} as const;

/** Wins the deal. Every `undoEvery`th move is taken back, and made again. */
async function recordGame(fields: object, gapsMs: number[], undoEvery: number) {
  const { GameSession } = await import("../../../frontend/src/game/session");
  const { siteServer } = await import("../../../frontend/src/game/server");
  const game = new SiteGame({ ...fields, position: DEAL });
  const began = Date.now();
  const [taken, requests]: [string[], string[]] = [[], []];
  site.on(ACTIONS, ({ body }) => {
    requests.push(`${Date.now() - began} ${body.actions.join(" ")}`);
    return game.receive(body);
  });
  const session = new GameSession(localGameOf(game.view), siteServer);
  const actions = LINE.flatMap((move, at) => ((at + 1) % undoEvery ? move : [move, "undo", move]));
  for (const [index, action] of actions.entries()) {
    taken.push(`${Date.now() - began} ${action}`);
    session.act(action);
    await vi.advanceTimersByTimeAsync(0);
    await vi.advanceTimersByTimeAsync(gapsMs[index % gapsMs.length] ?? 0);
  }
  expect([game.view.status, game.log]).toEqual(["won", actions]);
  return { taken: taken.join(", "), requests: requests.join(", ") };
}

/** What a screen asks for, by the second, and what it asks for again at a live event. */
async function recordScreen(enter: () => Promise<unknown>, seconds: number) {
  const began = Date.now();
  let loads: [number, string][] = [];
  vi.stubGlobal("fetch", (input: Request | string, options?: RequestInit) => {
    const { method, url } = typeof input === "string" ? new Request(input) : input;
    const request = `${method} ${decodeURIComponent(url.replace(location.origin, ""))}`
      .replace(TODAY, "{date}")
      .replace(/games\/[^/]+/, "games/{game}");
    if (!request.endsWith("/actions"))
      loads.push([Math.floor((Date.now() - began) / 1000), request]);
    return site.fetch(input, options);
  });
  await enter();
  // Code loads in real time, so it must have arrived before the clock runs on.
  await wait(0);
  await wait(seconds * 1000);
  const first = loads.sort(([a, one], [b, other]) => a - b || one.localeCompare(other, "en"));
  loads = [];
  (await import("../../../frontend/src/api/refresh")).refresh(`board:${TODAY}:kings`);
  await settle();
  return { loads: first, "when told": loads.map(([, request]) => request) };
}

async function recordScreens() {
  logIn("ann", { time_zone: "UTC", preferences: SETTINGS });
  setPreferences(SETTINGS);
  site.on("GET /api/v1/games/{id}/scores", { state: "working", scores: null });
  await open("/learn");
  // Long enough for no reply of that screen to be used again.
  await wait(55_000);
  const goTo = async (address: string) => {
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  const start = await recordScreen(() => goTo(`/daily/${TODAY}/kings`), 29);

  const game = new SiteGame({ ...DAILY, position: ONE_MOVE_LEFT }).serve();
  site.on("POST /api/v1/daily/{date}/{variant}/play", game.view);
  const { loads } = await recordScreen(() => press("Start"), 100);
  expect(loads).toEqual([[0, "POST /api/v1/daily/{date}/kings/play"]]);

  site.on("GET /api/v1/daily/{date}/{variant}", board({ me: win() }));
  return {
    "Start screen": start,
    "daily win": await recordScreen(() => tap("9S"), 10),
    "leaderboard page": await recordScreen(() => follow("Leaderboard"), 10),
    "other win": await openTable({ position: ONE_MOVE_LEFT, deal: "code" }).then(() =>
      recordScreen(() => tap("9S"), 10),
    ),
  };
}

test("the load generator's recording is what the page sends", async () => {
  const screens = await recordScreens();
  await closePage();
  const games = [
    await recordGame(DAILY, [2000], 20),
    await recordGame(DAILY, [400, 700, 6000, 1300, 2900], 3),
    await recordGame({}, [1000, 3700], 7),
  ];
  const recording = JSON.stringify({ deal: DEAL, games, screens }, null, 2);
  await expect(`${recording}\n`).toMatchFileSnapshot("../../data/page-requests.json");
});
