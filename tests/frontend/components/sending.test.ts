/** Which actions go to the site at once, and which wait to travel together. */

import { expect, test } from "vitest";
import {
  follow,
  open,
  press,
  see,
  seeNo,
  setHidden,
  setPreferences,
  settle,
  store,
  wait,
} from "./support/page";
import { hint } from "./support/replies";
import { site } from "./support/site";
import { ACTIONS, drag, note, openTable, pileOf, SiteGame, tap } from "./support/table";

const TIMED = { timed: true, ms_left: 3_600_000 };
const sent = () => site.received(ACTIONS).map(({ body }) => body.actions.join(" "));

test("moves wait, unremarked, and then go together with their times", async () => {
  await openTable(TIMED);
  await drag("9C", 1);
  await wait(2000);
  await press("Undo");
  expect([sent(), note()]).toEqual([[], "May not be winnable"]);
  await wait(2500);
  expect(sent()).toEqual(["9C-1 undo"]);
  expect(site.received(ACTIONS)[0]?.body.ago_ms?.map((ms) => Math.floor(ms / 1000))).toEqual([
    4, 2,
  ]);
});

test("a slow request for something else does not make waiting moves look unsaved", async () => {
  await openTable(TIMED);
  const release = site.hold("GET /api/v1/games/{id}");
  dispatchEvent(new Event("focus"));
  await drag("9C", 1);
  await wait(3200);
  seeNo("Not saved yet");
  release();
});

test("a card that turns up takes the waiting moves along, but only the first time", async () => {
  await openTable(TIMED);
  await drag("9C", 1);
  await drag("9S", 4);
  await press("Undo", "Redo");
  expect([sent(), pileOf("AH")]).toEqual([["9C-1 9S-4"], 2]);
});

test.each([
  ["loses focus", async () => dispatchEvent(new Event("blur"))],
  ["is hidden", () => setHidden(true)],
  ["closes", async () => dispatchEvent(new Event("pagehide"))],
  ["leaves the table", () => follow("Home")],
  ["opens the menu", () => press("Menu")],
])("waiting moves go when the page %s", async (_, happen) => {
  const game = await openTable(TIMED);
  await drag("9C", 1);
  await happen();
  await settle();
  expect(game.log).toEqual(["9C-1"]);
});

test("the clock's actions go at once", async () => {
  await openTable();
  await drag("9C", 1);
  await press("Pause", "Back to the game");
  expect(sent()).toEqual(["9C-1 pause", "resume"]);
});

test("a hint is about the position after the waiting moves", async () => {
  const HINT = "POST /api/v1/games/{id}/hint";
  site.on(HINT, hint({ version: 1, move: "9S-4" }));
  await openTable();
  await drag("9C", 1);
  await press("Hint");
  expect(site.received(HINT).map(({ body }) => body?.version)).toEqual([1]);
});

test("every move of a race goes at once", async () => {
  await openTable({ ...TIMED, mode: "race" });
  await drag("9C", 1);
  expect(sent()).toEqual(["9C-1"]);
});

test("every move goes at once as a deadline comes near", async () => {
  await openTable({ timed: true, ms_left: 60_000 });
  await wait(40_000);
  await drag("9C", 1);
  expect(sent()).toEqual(["9C-1"]);
});

/** As a crash leaves it, in the shape that 2.0.0 stored. */
function leaveOnDevice(game: SiteGame, text: string): void {
  const local = { game: { ...game.view, ms_left: undefined }, receivedAt: Date.now() };
  const actions = [{ text, at: Date.now(), stopsClock: false }];
  store(`game.${game.view.id}`, { ...local, actions });
  setPreferences({});
}

test("a waiting move is on the device from the start", async () => {
  const game = await openTable();
  await drag("9C", 1);
  expect([game.log, localStorage.getItem(`yukon.game.${game.view.id}`)]).toEqual([
    [],
    expect.stringContaining("9C-1"),
  ]);
});

test("moves that a crash left go at the next visit, from any page", async () => {
  const game = new SiteGame(TIMED).serve();
  leaveOnDevice(game, "9C-1");
  await open("/learn");
  expect(game.log).toEqual(["9C-1"]);
});

test("if another device has moved first, the page says that its moves were not saved", async () => {
  const game = new SiteGame(TIMED).serve();
  leaveOnDevice(game, "9C-1");
  game.play("9S-4");
  await open(`/game/${game.view.id}`);
  see("Your last moves here were not saved");
  expect([pileOf("9C"), game.log]).toEqual([5, ["9S-4"]]);
  await tap("9C");
  await wait(4500);
  expect(game.log).toEqual(["9S-4", "9C-1"]);
});
