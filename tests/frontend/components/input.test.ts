/** What a pointer, a key or a screen reader does to the cards. */

import { expect, test, vi } from "vitest";
import { all, click, get, press, select, textOf, toggle, type, wait } from "./support/page";
import {
  buttonsIn,
  cards,
  cardsThatAre,
  drag,
  drawn,
  fromMenu,
  moves,
  notice,
  openTable,
  pile,
  pileOf,
  pointer,
  pointOn,
  position,
  said,
  strip,
  tap,
  tapAt,
} from "./support/table";

test("a click takes the first place, and a drag shows the places and chooses", async () => {
  const game = await openTable();
  await tap("9S");
  expect([pileOf("9S"), pileOf("AH")]).toEqual([1, 2]);
  await press("Undo");

  await pointer("pointerDown", pointOn("9S"));
  await pointer("pointerMove", pointOn(4));
  expect(select(".landing.legal.on")).toHaveLength(2);
  expect(select(".landing.aimed.on")).toHaveLength(1);
  await pointer("pointerUp", pointOn(4));
  expect(await game.savedLog()).toEqual(["9S-1", "undo", "9S-4"]);
});

test("a card that cannot move shakes", async () => {
  await openTable({ settings: { animation: "normal" } });
  await tap("JS");
  expect(said()).toContain("The Jack of spades is already on the Queen of hearts.");
  const { calls, contexts } = vi.mocked(drawn("JS").animate).mock;
  const frames = calls[contexts.indexOf(drawn("JS"))]?.[0] as { translate: string[] };
  expect(new Set(frames.translate).size).toBeGreaterThan(2);
  expect(moves()).toBe(0);
});

test("with autoplay off, only a drag moves", async () => {
  const game = await openTable({ settings: { autoplay: false } });
  await tap("9S");
  await drag("9C", 1);
  expect(await game.savedLog()).toEqual(["9C-1"]);
});

test("select and place takes a card, and then anywhere below a pile", async () => {
  const game = await openTable({ settings: { select_and_place: true } });
  await tap("9S");
  expect(strip("9S")).toHaveAttribute("aria-selected", "true");
  const { x, y } = pointOn(4);
  await tapAt({ x, y: y + 500 });
  expect(await game.savedLog()).toEqual(["9S-4"]);
});

test("pointing at a top card lights what fits on it", async () => {
  await openTable({ settings: { show_fits: true } });
  await pointer("pointerMove", pointOn("TH"));
  expect(cardsThatAre("fits").sort()).toEqual(["9C", "9S"]);
});

test("a double or triple click makes one move, and a later click another", async () => {
  const piles = position("KS QS JS TS", "KH");
  const settings = { auto_complete: false };
  const game = await openTable({ variant: "medium", position: piles, settings });
  const point = pointOn("TS");
  for (let clicks = 0; clicks < 3; clicks++) await tapAt(point);
  expect(await game.savedLog()).toEqual(["TS-F"]);
  await wait(1000);
  await tapAt(point);
  expect(await game.savedLog()).toEqual(["TS-F", "JS-F"]);
});

test("a crowded pile fans out under the mouse, and closes when it leaves", async () => {
  await openTable({ position: position(cards(0)) });
  await pointer("pointerMove", pointOn("KH"));
  await wait(200);
  expect(select(".fan-tray")).toHaveLength(1);
  await pointer("pointerMove", { x: 1390, y: 700 });
  expect(select(".fan-tray")).toHaveLength(0);
});

test("what ends a game is away from Undo, and asks first", async () => {
  const game = await openTable({ actions: ["9S-4"] });
  const beside = get("button", "Undo").parentElement as HTMLElement;
  expect(buttonsIn(beside)).toEqual(["Hint", "Show moves", "Redo", "Undo"]);
  for (const name of ["Restart", "Resign", "New game"]) {
    expect(all("button", name)).toEqual([]);
    await fromMenu(name, "Close");
  }
  expect(await game.savedLog()).toEqual(["9S-4"]);

  await fromMenu("Restart", "Restart");
  expect(pileOf("9S")).toBe(2);
  await fromMenu("Resign", "Resign");
  expect(notice("You resigned")).toBeInTheDocument();
  expect(await game.savedLog()).toEqual(["9S-4", "restart", "resign"]);
});

test("a screen reader can activate a card without a pointer", async () => {
  await openTable({ settings: { autoplay: false } });
  await click(strip("9S"));
  await click(strip("TD"));
  expect(pileOf("9S")).toBe(4);
});

test("the shortcuts are listed, and can be turned off", async () => {
  const game = await openTable({ actions: ["9S-4"] });
  await type("?");
  expect(textOf(get("heading"))).toBe("Keyboard");
  expect(all("dialog")[0]).toHaveTextContent("Undo");
  await toggle(/One-key shortcuts/);
  await press("Close");
  await type("p", { key: "z", ctrlKey: true });
  expect(await game.savedLog()).toEqual(["9S-4", "undo"]);
});

test("the keys work on AZERTY and on a Cyrillic layout", async () => {
  const game = await openTable();
  pile(5).focus();
  await type("Home", { key: "&", code: "Digit1" });
  await type({ key: "я", code: "KeyZ", ctrlKey: true }, { key: "н", code: "KeyY" });
  expect(await game.savedLog()).toEqual(["9C-1", "undo", "redo"]);
});

test("pausing by key keeps the focus, and resuming returns it to its pile", async () => {
  await openTable();
  pile(1).focus();
  await type("ArrowRight", "p");
  expect(get("button", "Back to the game")).toHaveFocus();
  await type("p");
  expect(pile(2)).toHaveFocus();
});
