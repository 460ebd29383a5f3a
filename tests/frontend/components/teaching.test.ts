/** What the table does for a newcomer: reasons, lit cards, safe cards and offers. */

import { expect, test, vi } from "vitest";
import { all, get, press, reload, select, textOf, type, wait } from "./support/page";
import {
  cardsThatAre,
  drag,
  notice,
  openTable,
  pile,
  pileOf,
  position,
  said,
  tap,
} from "./support/table";

const reason = () => select(".table-note").map(textOf).join().replaceAll("\ufe0e", "");

test("a tap, a drag and a key each say why a move is refused, until a card moves", async () => {
  const game = await openTable();
  await tap("JS");
  expect(reason()).toBe("The J♠ is already on the Q♥.");
  await drag("9S", 3);
  expect(reason()).toBe("The 9♠ needs a red 10.");
  pile(1).focus();
  await type("7");
  expect(reason()).toBe("Only a King can move to an empty pile.");
  await type("f");
  expect(reason()).toBe("This game has no foundations.");
  expect(said()).toContain("The 9 of spades needs a red 10.");
  await tap("9S");
  await wait(5000);
  expect([reason(), game.log]).toEqual(["", ["9S-1"]]);
});

test("a picked card that is placed wrongly is the one that is explained", async () => {
  await openTable({ settings: { select_and_place: true } });
  await tap("9S");
  await tap("JH");
  expect(reason()).toBe("The 9♠ needs a red 10.");
});

test("after 40 moves in a variant, only a second try or a screen reader gets the reason", async () => {
  localStorage.setItem("yukon.moves-made", JSON.stringify({ kings: 39 }));
  await openTable();
  await tap("JS");
  expect(reason()).not.toBe("");
  await tap("9S");
  await tap("JC");
  expect(reason()).toBe("");
  expect(said()).toContain("The Jack of clubs is already on the Queen of diamonds.");
  await tap("JC");
  expect(reason()).toBe("The J♣ is already on the Q♦.");
});

test("Show moves lights the cards that can move until one does, and asks the site nothing", async () => {
  const piles = position("KS QS | JH", "KH JS | QH KC", "QC");
  const game = await openTable({ variant: "hard", position: piles, timed: true });
  await press("Show moves");
  expect(cardsThatAre("movable").sort()).toEqual(["JH", "KC", "QC"]);
  expect(said()).toContain(
    "These cards can move: Jack of hearts, King of clubs and Queen of clubs.",
  );
  expect(game.log).toEqual([]);
  await tap("KC");
  expect(cardsThatAre("movable")).toEqual([]);
  await type("s");
  expect(get("button", "Show moves")).toHaveAttribute("aria-pressed", "true");
});

/** Moving KC turns up JS, which is safe, and then so is QH. QS is buried, and KH needs it. */
const TWO_FOLLOW = {
  variant: "hard",
  position: position("QH JS | KC", "QS | KS", "QC | KH QD KD"),
  settings: { send_safe_home: true, auto_complete: false },
} as const;

/** Each step lets the page see a reply, play a card, or send what has waited. */
async function waitUntilSaved(): Promise<void> {
  for (let step = 0; step < 4; step++) await wait(5000);
}

const FOLLOWED = ["KC-4", "JS-F", "QH-F"];

test("safe cards follow a move, and Undo and Redo keep them with it", async () => {
  const game = await openTable(TWO_FOLLOW);
  await tap("KC");
  await waitUntilSaved();
  expect(game.log).toEqual(FOLLOWED);
  await press("Undo");
  await waitUntilSaved();
  expect([game.log, pileOf("KC")]).toEqual([[...FOLLOWED, "undo:3"], 1]);
  await press("Redo");
  await waitUntilSaved();
  expect(game.log.slice(4)).toEqual(["redo", "redo", "redo"]);
});

test("a safe card that was taken back stays, even after a reload, until the next move", async () => {
  const game = await openTable({ ...TWO_FOLLOW, actions: [...FOLLOWED, "undo"] });
  await reload();
  await waitUntilSaved();
  expect(pileOf("QH")).toBe(1);
  await tap("KS");
  await waitUntilSaved();
  expect(game.log.filter((action) => action.includes("-")).slice(3, 5)).toEqual(["KS-5", "QH-F"]);
});

test("by default no card follows, and Undo takes back one move", async () => {
  const game = await openTable({ ...TWO_FOLLOW, settings: {}, actions: FOLLOWED.slice(0, 2) });
  await waitUntilSaved();
  await press("Undo");
  await waitUntilSaved();
  expect(game.log).toEqual(["KC-4", "JS-F", "undo"]);
});

test("large print is offered where the device's text is large", async () => {
  await openTable();
  expect(all("region", /large print/)).toEqual([]);
  const styleOf = getComputedStyle;
  vi.stubGlobal("getComputedStyle", (element: HTMLElement) =>
    element.style.fontSize === "medium" ? { fontSize: "20px" } : styleOf(element),
  );
  await reload();
  expect(notice(/large print/)).toBeInTheDocument();
  await press("Yes");
  expect(select(".board.large-print")).toHaveLength(1);
  expect(all("region", /large print/)).toEqual([]);
});

test("Russian Solitaire offers the four-colour deck once", async () => {
  await openTable({ variant: "russian" });
  expect(notice(/its own colour/)).toBeInTheDocument();
  await press("Dismiss");
  await reload();
  expect(all("region", /its own colour/)).toEqual([]);
});
