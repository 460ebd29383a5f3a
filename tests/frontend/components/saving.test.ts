/** No move is lost, and the time that is saved is the time that was shown. */

import { expect, test, vi } from "vitest";
import {
  follow,
  get,
  open,
  press,
  reload,
  see,
  seeNo,
  select,
  setHidden,
  setOnline,
  setPreferences,
  settle,
  store,
  submit,
  type,
  wait,
} from "./support/page";
import { endLogin, LOG_IN, logIn } from "./support/replies";
import { errorPage, noReply, refusal, site } from "./support/site";
import {
  ACTIONS,
  cardsThatAre,
  drag,
  moves,
  note,
  notice,
  ONE_MOVE_LEFT,
  openTable,
  pileOf,
  position,
  SiteGame,
  secondsShown,
  tap,
} from "./support/table";

test("moves show before any reply, and only a turning card waits", async () => {
  const game = await openTable();
  const release = site.hold(ACTIONS);
  await drag("9S", 4);
  await tap("9C");
  expect([pileOf("9S"), pileOf("9C"), game.log]).toEqual([4, 1, []]);
  expect(cardsThatAre("awaited")).toEqual(["??"]);

  release();
  await settle();
  expect([pileOf("AH"), game.log]).toEqual([2, ["9S-4", "9C-1"]]);
});

test("a card that is turned down again is remembered, but is not in the page", async () => {
  await openTable({ actions: ["9S-4"] });
  await press("Undo");
  expect(select(".board")[0]?.innerHTML).not.toMatch(/"AH"|Ace of hearts/);
  await setOnline(false);
  await press("Redo");
  expect(pileOf("AH")).toBe(2);
});

test("offline moves and their clock survive a reload, and are sent on return", async () => {
  const game = await openTable();
  await setOnline(false);
  await drag("9C", 1);
  await tap("9S");
  expect(notice("Not saved yet")).toHaveTextContent("You are offline");
  await wait(5000);

  await reload();
  expect(notice("Not saved yet")).toBeInTheDocument();
  expect([pileOf("9C"), pileOf("9S"), secondsShown()]).toEqual([1, 4, 5]);
  await setOnline(true);
  expect([pileOf("AH"), game.log]).toEqual([2, ["9C-1", "9S-4", "pause", "resume"]]);
  seeNo("Not saved yet");
});

test("unsent moves go out from any page", async () => {
  const game = await openTable();
  await setOnline(false);
  await tap("9S");
  await open("/learn");
  expect(game.log).toEqual([]);
  await setOnline(true);
  expect(game.log).toEqual(["9S-1", "pause"]);
});

test.each(["request", "reply"])(
  "a win whose %s is lost is unsaved, then counts once",
  async (lost) => {
    const game = await openTable({ position: ONE_MOVE_LEFT });
    const mend = site.on(ACTIONS, ({ body }) => {
      if (lost === "reply") game.receive(body);
      noReply();
    });
    await tap("9S");
    expect(notice("You won")).toHaveTextContent("Not saved yet");
    mend();
    await wait(2000);
    expect(get("link", "Review")).toBeInTheDocument();
    expect(game.log).toEqual(["9S-1"]);
  },
);

test("a win after the login has ended is saved on logging in", async () => {
  logIn();
  const game = await openTable({ position: ONE_MOVE_LEFT });
  endLogin();
  site.on(ACTIONS, refusal(404, "not_found", "Not found."));
  await tap("9S");
  expect(notice("You won")).toHaveTextContent("Not saved yet");

  site.on(LOG_IN, () => {
    logIn();
    game.serve();
    return {};
  });
  await follow("Log in");
  await submit("Log in", { username: "ann", password: "secret" });
  expect(get("link", "Review")).toBeInTheDocument();
  expect(game.view.status).toBe("won");
});

test("an offline win says that it waits for its player's login, and is then sent", async () => {
  vi.spyOn(navigator, "locks", "get").mockReturnValue({
    request: (_: string, work: () => unknown) => Promise.resolve().then(work),
  } as LockManager);
  logIn();
  store("offline.deals", [{ code: "a", grade: null, variant: "kings", position: ONE_MOVE_LEFT }]);
  setPreferences({ variant: "kings" });
  await open("/");
  await setOnline(false);
  await follow("Play a shuffle");
  await tap("9S");
  endLogin();
  const UPLOAD = "POST /api/v1/offline/games";
  site.on(UPLOAD, refusal(403, "other_account", "Not yours."));
  await setOnline(true);
  see("sent when you log in");
  await open("/");
  see("1 game will be saved when the same player logs in again");

  const refused = site.received(UPLOAD).length;
  logIn("bob", { account: 2 });
  await reload();
  seeNo("On this device");
  expect(site.received(UPLOAD)).toHaveLength(refused);
  logIn();
  await reload();
  expect(site.received(UPLOAD).at(refused)?.body).toMatchObject({ account: 1, version: 0 });
});

test("unsent moves wait for their own account, and are not listed for the next", async () => {
  logIn();
  await openTable();
  await setOnline(false);
  await tap("9S");
  endLogin();
  site.on(ACTIONS, refusal(404, "not_found", "Not found."));
  await setOnline(true);
  await open("/");
  see("1 game will be saved when the same player logs in again");
  logIn("bob", { account: 2 });
  await reload();
  await setOnline(false);
  await reload();
  seeNo("On this device");
});

test("an open table does not store its game again once the login has ended", async () => {
  logIn();
  await openTable();
  endLogin();
  await setOnline(true);
  expect(Object.keys(localStorage).filter((key) => key.includes("game."))).toEqual([]);
});

test("a guest whose cookie is gone is not told to log in", async () => {
  await openTable();
  site.on(ACTIONS, refusal(404, "not_found", "Not found."));
  await tap("9S");
  expect(notice("Not saved yet")).toHaveTextContent("cookie");
  expect(notice("Not saved yet")).not.toHaveTextContent(/log ?in/i);
});

test("a table that another device has passed catches up, and overwrites nothing", async () => {
  const game = await openTable();
  game.play("9S-4");
  await tap("9S");
  see("played in another tab");
  expect([pileOf("9S"), game.log]).toEqual([4, ["9S-4"]]);
});

test("each reason for an unsaved move has its own words, and the move is kept", async () => {
  const game = await openTable();
  const release = site.hold(ACTIONS);
  await drag("9C", 1);
  await wait(7500);
  expect(notice("Not saved yet")).toHaveTextContent("Saving is slow");
  site.on(ACTIONS, errorPage(503));
  release();
  await settle();
  expect(notice("Not saved yet")).toHaveTextContent("The site isn't answering");
  site.on(ACTIONS, new Response("Slow down", { status: 429, headers: { "Retry-After": "1" } }));
  await wait(2000);
  expect(notice("Not saved yet")).toHaveTextContent("a short wait");

  game.serve();
  await wait(2000);
  expect([note(), game.log]).toEqual(["May not be winnable", ["9C-1"]]);
});

test("moves that the first release left on the device are sent", async () => {
  const game = new SiteGame().serve();
  const { id } = game.view;
  store("games", { [id]: { game: game.view, actions: ["9S-4", "pause"] } });
  setPreferences({});
  await open(`/game/${id}`);
  await press("Back to the game");
  expect([pileOf("9S"), game.log]).toEqual([4, ["9S-4", "pause", "resume"]]);
});

test("a reload keeps the cards, undo, redo and the clock, whatever the device's date", async () => {
  const game = await openTable({ timed: true });
  await drag("9S", 4);
  await tap("9C");
  await press("Undo");
  await wait(5000);

  const saved = game.view;
  site.on("GET /api/v1/games/{id}", saved);
  vi.setSystemTime(Date.now() + 86_400_000);
  await reload();
  expect([pileOf("9S"), pileOf("9C")]).toEqual([4, 5]);
  expect(secondsShown()).toBe(Math.floor(saved.elapsed_ms / 1000));
  await press("Redo");
  expect(pileOf("9C")).toBe(1);
  await press("Undo", "Undo");
  expect(pileOf("9S")).toBe(2);
});

test("a pause hides the cards and stops the clock, through a reload too", async () => {
  const game = await openTable();
  await wait(3000);
  await press("Pause");
  expect(select(".card, [role=option]")).toEqual([]);
  await wait(10_000);
  await reload();
  expect(notice("Paused")).toBeInTheDocument();
  expect(secondsShown()).toBe(3);

  await press("Back to the game");
  expect(select(".card")).toHaveLength(52);
  expect(game.log).toEqual(["pause", "resume"]);
});

test("no card moves while the game is paused", async () => {
  const game = await openTable({ actions: ["9S-4", "AH-3", "undo", "pause"] });
  await press("Undo", "Redo");
  await type("u", "y", { key: "z", ctrlKey: true });
  await press("Menu");
  expect(get("button", "Restart")).toBeDisabled();
  expect(game.log).toHaveLength(4);
});

test("a shuffle's clock stops while its player is away, and runs again with no press", async () => {
  const game = await openTable();
  await wait(3000);
  await setHidden(true);
  await wait(60_000);
  await setHidden(false);
  await wait(3000);
  await follow("Home");
  await wait(60_000);
  await open(`/game/${game.view.id}`);
  await wait(3000);
  expect([secondsShown(), Math.floor(game.view.elapsed_ms / 1000)]).toEqual([9, 9]);
  expect(game.log).toEqual(["pause", "resume", "pause", "resume"]);
  seeNo("Paused");
});

test("a timed game's clock runs while its player is away, and a very long time is in days", async () => {
  const game = await openTable({ timed: true });
  await setHidden(true);
  vi.setSystemTime(Date.now() + 127 * 3_600_000);
  await setHidden(false);
  expect([get("timer").textContent, game.log]).toEqual(["5 days", []]);
});

test("a pause that is made offline stops the saved clock then", async () => {
  const game = await openTable();
  await setOnline(false);
  await wait(3000);
  await press("Pause");
  await wait(20_000);
  await setOnline(true);
  expect([secondsShown(), Math.floor(game.view.elapsed_ms / 1000)]).toEqual([3, 3]);
});

test("a game that is resumed and won offline keeps the time played", async () => {
  await openTable({ position: ONE_MOVE_LEFT, actions: ["pause"] });
  await setOnline(false);
  await press("Back to the game");
  await wait(3000);
  await tap("9S");
  await wait(20_000);
  expect(notice("You won")).toHaveTextContent("Not saved yet");
  expect(secondsShown()).toBe(3);

  await setOnline(true);
  const ago = site.received(ACTIONS).at(-1)?.body.ago_ms ?? [];
  expect(ago.map((ms) => Math.floor(ms / 1000))).toEqual([23, 20]);
});

test("the furthest is kept through an undo that is not saved yet", async () => {
  await openTable({ variant: "hard", position: position("QS | QH KH", "KS JS") });
  await setOnline(false);
  await tap("JS");
  await press("Undo");
  expect(get("progressbar", "How far")).toHaveAttribute("aria-valuetext", "0%, and 25% at best");
});

/** As Chrome does it: each text is swapped for a copy inside a <font>. */
function translate(): void {
  for (const element of select("main :not(font)")) {
    if (!element.translate) continue;
    for (const node of [...element.childNodes]) {
      if (!(node instanceof Text)) continue;
      node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data }));
    }
  }
}

test("a translated table keeps its clock, its count and its warnings true", async () => {
  const game = await openTable();
  translate();
  await wait(2000);
  await setOnline(false);
  translate();
  await tap("9C");
  expect([secondsShown(), moves(), note()]).toEqual([2, 1, "Not saved yet"]);
  translate();
  site.on(ACTIONS, errorPage(503));
  await setOnline(true);
  expect(notice("Not saved yet")).toHaveTextContent("isn't answering");
  translate();
  game.serve();
  await wait(2000);
  expect(note()).toBe("May not be winnable");
});
