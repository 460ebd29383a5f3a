/** Wins, auto complete and dead ends. */

import { expect, test } from "vitest";
import {
  address,
  all,
  follow,
  get,
  open,
  press,
  reload,
  seeNo,
  sharedBy,
  textOf,
} from "./support/page";
import { hint, sharedDeal } from "./support/replies";
import { site } from "./support/site";
import {
  ACTIONS,
  buttonsIn,
  CIRCLING,
  cardsThatAre,
  dealOnRequest,
  drag,
  fromMenu,
  notice,
  ONE_MOVE_LEFT,
  openTable,
  pileOf,
  pointer,
  position,
  tap,
} from "./support/table";

const SUITS_IN_ORDER = [..."CDHS"].map((suit) =>
  [..."KQJT98765432A"].map((rank) => rank + suit).join(" "),
);
/** Auto complete takes all 52 cards home, once the 2 of spades is off its Ace. */
const LONG_FINISH = position(...SUITS_IN_ORDER).replace("2S AS", "AS 2S");
/** A deal of Yukon Kings, and moves that leave none that is useful. */
const DEAL = position(
  "TD",
  "6H | TS 6D 5C KS 8C",
  "KH JH | JS 2S 4D TC TH",
  "JC 4C 3H | AH 9C 7S QD QC",
  "8D 7C KC JD | 6C 7H AC 8S 3C",
  "KD 3S 5D 6S 9H | 9D 4H AS 5H 9S",
  "QS AD 2C 2D 3D 8H | 7D QH 2H 5S 4S",
);
const CARELESS =
  "9C-1 7D-2 9S-3 8H-3 3D-2 2S-2 7S-2 TD-3 KS-1 4D-2 AH-1 2D-5 2C-4 AD-4 AS-5 4S-5 4H-1 3C-1 8C-6 QD-1 8H-3 6D-3 9D-2 8S-6 7H-6 5H-5".split(
    " ",
  );
const PROGRESS = [0, 30, 100].map((how_far) => ({ at_ms: how_far * 1000, how_far }));

test("a won deal can be shared and played again, and its link compares times", async () => {
  site.on("GET /api/v1/games/{id}/progress", { progress: PROGRESS });
  await openTable({ position: ONE_MOVE_LEFT, deal: "code", actions: ["9S-1"] });
  const [boast, , link] = await sharedBy("Share deal");
  expect([boast, link]).toEqual([expect.stringContaining("I won"), `${location.origin}/deal/code`]);
  const games = dealOnRequest({ deal: "code" });
  await press("Play again");
  expect(address()).toBe(`/game/${games[0]?.view.id}`);

  const times = [
    { username: "bob", elapsed_ms: 60_000, moves: 51, mine: false, no_time: null },
    { username: null, elapsed_ms: 75_000, moves: 64, mine: true, no_time: null },
  ];
  site.on("GET /api/v1/deals/{code}", sharedDeal());
  await open("/deal/code");
  dealOnRequest({ position: ONE_MOVE_LEFT, deal: "code" });
  await press("Play this deal");
  await tap("9S");
  site.on("GET /api/v1/deals/{code}", sharedDeal({ times }));
  await follow("Compare times");
  expect(all("row").slice(1).map(textOf)).toEqual(["bob 1:0051", "A guest You1:15+0:1564"]);
  const asked = site.received("POST /api/v1/games").map(({ body }) => body);
  expect(asked).toEqual(Array(2).fill({ variant: "kings", deal: "code" }));
});

test("going back and forth is named, and the hint does not offer it", async () => {
  const game = await openTable({ variant: "hard", position: CIRCLING, actions: ["6H-2"] });
  const ways = [
    "Restart",
    "Show where I went wrong",
    "Easier deal",
    "Undo",
    "Back to my last choice",
  ];
  expect(buttonsIn(notice("No useful moves left"))).toEqual([...ways, ""]);
  const release = site.hold(ACTIONS);
  await tap("6H");
  expect(pileOf("6H")).toBe(1);
  expect(notice("No useful moves left")).toBeInTheDocument();
  release();

  site.on("POST /api/v1/games/{id}/hint", hint({ verdict: "lost", deal_lost: true }));
  await press("Hint");
  expect(notice("This deal could never be won")).toBeInTheDocument();
  expect([cardsThatAre("lit"), game.view.status]).toEqual([[], "playing"]);
  await press("New deal");
  expect(all("dialog", "New game")).toHaveLength(1);
});

test("auto complete waits while a low card lies under a high one", async () => {
  const game = await openTable({ variant: "easy", position: position("QS KS", "KH") });
  await tap("KH");
  expect([await game.savedLog(), all("button", "Finish")]).toEqual([["KH-F"], []]);
  await drag("KS", 3);
  expect(notice("You won")).toBeInTheDocument();
  expect(game.log).toEqual(["KH-F", "KS-3", "finish"]);
});

test("with auto complete off, the player decides when to finish", async () => {
  const piles = position("-", "QS | KS", "KH", "KD", "KC");
  const settings = { auto_complete: false };
  const game = await openTable({ variant: "hard", position: piles, settings });
  await drag("KS", 1);
  expect(game.view.status).toBe("playing");
  await press("Finish");
  expect(notice("You won")).toBeInTheDocument();
});

test("auto complete is saved before it is shown, and is not shown or sent again", async () => {
  const settings = { animation: "slow" } as const;
  const game = await openTable({ variant: "easy", position: LONG_FINISH, settings });
  await tap("2S");
  seeNo("You won");
  expect([game.view.status, game.log.length]).toEqual(["won", 2]);

  const sent = site.received(ACTIONS).length;
  await reload();
  expect(get("link", "Review")).toBeInTheDocument();
  expect(site.received(ACTIONS)).toHaveLength(sent);
});

test("a press skips auto complete as it ends, and not as it begins", async () => {
  await openTable({ variant: "easy", position: LONG_FINISH, settings: { animation: "slow" } });
  await tap("2S");
  await pointer("pointerDown", { x: 700, y: 700 });
  seeNo("You won");
  await pointer("pointerUp", { x: 700, y: 700 });
  expect(notice("You won")).toBeInTheDocument();
});

test("a dead end leads back through the choices with no help, and keeps its credit", async () => {
  site.on("GET /api/v1/games/{id}/progress", { progress: PROGRESS.slice(0, 2) });
  const game = await openTable({ position: DEAL, actions: CARELESS, deal: "code" });
  const { furthest, depth } = game.view;
  expect(notice("No useful moves left")).toHaveTextContent(`You reached ${furthest}%`);
  expect(get("progressbar", "How far")).toHaveAttribute("aria-valuenow", `${furthest}`);

  await press("Back to my last choice");
  expect(notice("You had a choice here")).toHaveTextContent("You played");
  await game.savedLog();
  const last = game.view;
  expect(last).toMatchObject({ stuck: false, circling: false });
  await press("Further back");
  await game.savedLog();
  expect(last.depth).toBeLessThan(depth);
  expect(game.view.depth).toBeLessThan(last.depth);
  expect(get("progressbar", "How far")).toHaveAttribute("aria-valuenow", `${game.view.how_far}`);

  await fromMenu("Resign", "Resign");
  expect(notice("You resigned")).toHaveTextContent(`${furthest}%`);
  const [boast, picture] = await sharedBy("Share deal");
  expect(boast).toContain(`I got ${furthest}% of the way`);
  expect(picture).toMatch(/^[🟩🟨🟥]{3}⬛{7}$/u);
});
