/** The next step on Home, the game that pages open on, and the settings that were merged. */

import { expect, test } from "vitest";
import {
  address,
  all,
  follow,
  get,
  open,
  pick,
  press,
  see,
  seeNo,
  select,
  setPreferences,
  textOf,
} from "./support/page";
import { board, entry, logIn, TODAY, today, win } from "./support/replies";
import { site } from "./support/site";
import { dealOnRequest } from "./support/table";

const STREAK = { current: 0, best: 0, won_today: false, rescue: null };
const KINGS = board();
const CLASSIC = board({ variant: "hard" });
const nextSteps = () => select("main .primary").map((link) => link.getAttribute("href"));
const chosen = () => JSON.parse(localStorage.getItem("yukon.preferences") ?? "{}");

test("a visitor is told what this is, and can skip the lessons for a gentle Classic game", async () => {
  dealOnRequest({ fair: true });
  await open("/");
  expect(select("h1").map(textOf)).toEqual(["Yukon solitaire"]);
  expect(nextSteps()).toEqual(["/play/hard"]);
  seeNo(/Leagues|Start a race/);

  await follow("Play");
  await press("Skip lessons");
  const asked = { variant: "hard", winnable: true, grade: "gentle", fair: true };
  expect(site.received("POST /api/v1/games")[0]?.body).toEqual(asked);
  await open("/");
  see(/Leagues.*Start a race/);
});

test.each([
  ["nothing yet, in 2.0.0", "", [KINGS, CLASSIC], `/daily/${TODAY}/kings`],
  ["Classic", "hard", [KINGS, CLASSIC], `/daily/${TODAY}/hard`],
  ["a game with no board", "easy", [KINGS, CLASSIC], `/daily/${TODAY}/hard`],
  ["one board", "kings", [{ ...KINGS, me: win() }, CLASSIC], `/daily/${TODAY}/hard`],
  ["half a board", "hard", [{ ...KINGS, me: entry() }, CLASSIC], "/game/game"],
  ["every board", "kings", [{ ...KINGS, me: win() }], "/play/kings"],
])("the next step of a player who has played %s", async (_, variant, boards, next) => {
  logIn("ann", { preferences: { seen_intro: true } });
  localStorage.setItem("yukon.preferences", JSON.stringify({ variant }));
  site.on("GET /api/v1/daily", today({ boards, streak: STREAK }));
  await open("/");
  expect(nextSteps()).toEqual([next]);
});

test("the leaderboard is one place, which opens on today and the game last played", async () => {
  site.on("GET /api/v1/daily", today({ boards: [KINGS, CLASSIC] }));
  setPreferences({});
  dealOnRequest();
  await open("/");
  await follow(/^Medium Yukon/);
  await open("/leaderboard");
  expect(get("radio", "Today")).toBeChecked();
  expect(get("combobox", "Game")).toHaveValue("hard");
  await pick("Month");
  const asked = site.received("GET /api/v1/standings").at(-1)?.query;
  expect(asked).toMatchObject({ period: "month", variant: "hard" });
});

test.each([
  ["/standings", "Week"],
  ["/standings?period=all", "All time"],
  [`/daily/${TODAY}/kings/leaderboard`, "Today"],
  ["/daily/2026-03-08/kings/leaderboard", "Day"],
])("2.0.0's address %s opens the leaderboard on %s", async (path, period) => {
  await open(path);
  expect(get("radio", period)).toBeChecked();
  expect(get("link", "Leaderboard")).toHaveAttribute("aria-current", "page");
});

test("a change of period keeps the game and the league", async () => {
  await open(`/daily/${TODAY}/kings/leaderboard?league=league`);
  await pick("Week");
  expect(address()).toBe("/leaderboard?period=week&variant=kings&league=league");
});

test.each([
  [{}, ["Autoplay", "Only hints"]],
  [{ autoplay: false, live_verdict: true }, ["Nothing", "Warnings"]],
  [{ autoplay: true, select_and_place: true, show_odds: true }, ["Select", "Every move"]],
  [{ autoplay: false, select_and_place: true, live_verdict: true }, ["Select", "Warnings"]],
])("2.0.0's settings %j show as %j", async (stored, choices) => {
  setPreferences(stored);
  await open("/settings");
  for (const name of choices) expect(get("radio", name)).toBeChecked();
  expect(chosen()).toMatchObject(stored);
});

test("one choice sets both of its switches, and the rarer settings are folded", async () => {
  setPreferences({ select_and_place: true, show_odds: true });
  await open("/settings");
  await pick("Autoplay");
  await pick("Warnings");
  expect(chosen()).toMatchObject({
    autoplay: true,
    select_and_place: false,
    live_verdict: true,
    show_odds: false,
  });
  const inView = all("switch").filter((control) => !control.closest("details:not([open])"));
  expect(inView).toEqual([get("switch", "Large print"), get("switch", "Sound")]);
});
