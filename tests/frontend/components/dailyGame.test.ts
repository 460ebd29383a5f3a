/** The table of a daily game, whose clock the server keeps. */

import { beforeEach, expect, test } from "vitest";
import {
  all,
  follow,
  press,
  reload,
  see,
  seeNo,
  select,
  setHidden,
  setOnline,
  textOf,
  type,
  wait,
} from "./support/page";
import { board, entry, hint, logIn, type Schemas, TODAY, today } from "./support/replies";
import { noReply, site } from "./support/site";
import {
  ACTIONS,
  CIRCLING,
  cardsThatAre,
  note,
  notice,
  ONE_MOVE_LEFT,
  openTable,
  secondsShown,
  tap,
} from "./support/table";

const BOARD = "GET /api/v1/daily/{date}/{variant}";
const HINT = "POST /api/v1/games/{id}/hint";
const DAILY = {
  daily: { date: TODAY, variant: "kings" },
  ...{ timed: true, max_breaks: 2, may_resign: false },
} as const;

beforeEach(() => {
  logIn();
  site.on(BOARD, board({ me: entry() }));
});

test("nothing delays a newcomer on a daily clock, and it cannot be paused", async () => {
  await openTable({ ...DAILY, settings: { seen_intro: false } });
  expect([select(".dock"), all("button", "Pause"), note()]).toEqual([[], [], "Daily, Wed 11 Mar"]);
});

test("help asks first, and declining keeps the rank", async () => {
  site.on(HINT, hint({ move: "9S-1" }));
  await openTable({ ...DAILY, settings: { live_verdict: true } });
  await type("h");
  expect(all("dialog", /lose your rank/)[0]).toHaveTextContent("counts for your streak");
  expect(select("dialog [autofocus]").map(textOf)).toEqual(["Cancel"]);
  await press("Cancel");
  await wait(1000);
  expect([all("dialog"), site.received(HINT)]).toEqual([[], []]);

  await type("h");
  await press("Get help");
  expect([cardsThatAre("lit"), note()]).toEqual([["9S"], "With help"]);
});

test("help in a game that is already unranked promises nothing", async () => {
  site.on(
    BOARD,
    board({ me: entry({ late: true, reason: "It was begun after the board's day." }) }),
  );
  await openTable(DAILY);
  await press("Hint");
  see("The result will also say that you had help");
  seeNo(/streak|lose your rank/);
});

test("a win made offline says that its clock runs until the win arrives", async () => {
  const game = await openTable({ ...DAILY, position: ONE_MOVE_LEFT });
  await setOnline(false);
  await tap("9S");
  expect(notice("You won")).toHaveTextContent("runs until the win reaches the site");
  await wait(5000);
  expect(secondsShown()).toBe(5);
  await setOnline(true);
  expect(game.view.status).toBe("won");
});

test("a dead end says that the board can be won, and warns before a rescue", async () => {
  await openTable({ ...DAILY, variant: "hard", position: CIRCLING, actions: ["6H-2"] });
  expect(notice("No useful moves left")).toHaveTextContent("This board can be won");
  expect(select(".dock .primary").map(textOf)).toEqual(["Back to my last choice"]);
  await press("Show where I went wrong");
  expect(all("dialog")[0]).toHaveTextContent("your win is not ranked");
});

test("a break needs the site's word, and a reload does not take one", async () => {
  const game = await openTable({ ...DAILY, settings: { auto_break: true } });
  await reload();
  await setOnline(false);
  await press("Take a break (2 left)", "Take a break");
  see("offline. A break cannot begin");

  site.on("GET /api/v1/me", noReply);
  site.on("GET /api/v1/games/{id}", noReply);
  await setOnline(true);
  expect(note()).toBe("Site not answering");
  await setHidden(true);
  see("answering. A break cannot begin");
  expect(game.log).toEqual([]);
});

test("two breaks are taken, by hand or by leaving, and end when the site hears", async () => {
  const game = await openTable({ ...DAILY, settings: { auto_break: true } });
  site.on(ACTIONS, ({ body }) => ({
    ...(game.receive(body) as Schemas["Game"]),
    elapsed_ms: 21_000,
  }));
  await type("p");
  await press("Take a break");
  expect(notice("On a break")).toHaveTextContent("1 break left");
  expect(secondsShown()).toBe(21);

  site.on("GET /api/v1/daily", today({ boards: [board({ me: entry({ paused: true }) })] }));
  await follow("Home");
  see("You are on a break");
  await follow(/Continue/);
  await setOnline(false);
  await press("Back to the game");
  expect(notice("On a break")).toHaveTextContent("will show when the site answers");
  expect(all("listbox")).toEqual([]);
  await setOnline(true);
  expect(all("listbox")).toHaveLength(7);

  await setHidden(true);
  await setHidden(false);
  expect(notice("On a break")).toHaveTextContent("your last");
  await press("Back to the game");
  await setHidden(true);
  await setHidden(false);
  await press("Take a break (0 left)");
  see("had both breaks");
  expect(game.log).toEqual(["break", "resume", "break", "resume"]);
});
