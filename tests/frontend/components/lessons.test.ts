/** Lessons on the table. tests/games/test_lessons.py checks their cards with the solver. */

import { expect, test, vi } from "vitest";
import { lessonsFor } from "../../../frontend/src/pages/common/lessons";
import { FOUNDATION } from "../../../frontend/src/rules/moves";
import { ALL_VARIANTS } from "../../../frontend/src/rules/variants";
import {
  address,
  all,
  follow,
  get,
  open,
  press,
  see,
  select,
  setOnline,
  setPreferences,
  store,
  type,
  wait,
} from "./support/page";
import { site } from "./support/site";
import {
  cardsThatAre,
  dealOnRequest,
  drag,
  notice,
  ONE_MOVE_LEFT,
  pile,
  pileOf,
  SiteGame,
  said,
  strip,
  tap,
} from "./support/table";

const dealt = () => site.received("POST /api/v1/games").map(({ body }) => body);
const GENTLE = { winnable: true, grade: "gentle", fair: true };

test.each(ALL_VARIANTS)(
  "taps finish each lesson of %s, and a gentle deal follows",
  async (variant) => {
    setPreferences({});
    const games = dealOnRequest();
    await open(`/learn/${variant}`);
    await follow("Start the lessons");
    const lessons = lessonsFor(variant);
    for (const [index, { title, goal, rule, answer }] of lessons.entries()) {
      see(`Lesson ${index + 1} of ${lessons.length}`);
      expect(notice(title)).toBeInTheDocument();
      expect(said()).toContain(goal);
      await wait(1000);
      for (const { card, target } of answer) {
        await tap(card);
        await wait(1000);
        if (target !== FOUNDATION) expect(pileOf(card)).toBe(target + 1);
      }
      see(rule);
      expect(dealt()).toEqual([]);
      await press(index + 1 < lessons.length ? "Next lesson" : "Play a game");
    }
    expect(dealt()).toEqual([{ variant, ...GENTLE }]);
    expect(address()).toBe(`/game/${games[0]?.view.id}`);
  },
);

test("a newcomer's first press opens the first lesson, and after a skip it deals", async () => {
  dealOnRequest();
  await open("/");
  await follow("Play");
  expect([address(), dealt()]).toEqual(["/learn/hard/1", []]);
  await press("Skip lessons");
  expect(dealt()).toEqual([{ variant: "hard", ...GENTLE }]);
  await open("/learn/hard");
  await follow("Play a game");
  expect(dealt()[1]).toEqual({ variant: "hard", winnable: true });
});

test("someone who saw the introduction of 2.0.0 is not sent to the lessons", async () => {
  store("preferences", { seen_intro: true });
  dealOnRequest();
  await open("/learn/kings");
  await follow("Play a game");
  expect(dealt()).toEqual([{ variant: "kings", winnable: true }]);
  await open("/learn/kings/1");
  expect(all("button", "Skip lessons")).toEqual([]);
});

test("a trap is shown, explained and taken back", async () => {
  await open("/learn/hard/6");
  await tap("JD");
  expect(pileOf("JD")).toBe(2);
  expect(said()).toContain("That move loses. Try again. That card took the only place");
  await wait(2000);
  expect([pileOf("JD"), select(".arrow.mistake").length]).toEqual([1, 1]);
  await press("Show me");
  expect(notice(/^Jack of hearts to pile.2/)).toBeInTheDocument();
  expect(cardsThatAre("lit")).toEqual(["JH"]);
  await wait(1000);
  await tap("JH");
  see("Well done");
});

test("a move that is only beside the point is not said to lose", async () => {
  await open("/learn/easy/1");
  await drag("JH", 5);
  see("That move is allowed, but try another.");
  await wait(2000);
  expect(pileOf("JH")).toBe(1);
});

test("any empty pile will do, by keyboard too", async () => {
  await open("/learn/hard/4");
  pile(1).focus();
  await type("ArrowUp", " ", "ArrowRight", "ArrowRight", " ");
  expect(pileOf("KH")).toBeGreaterThan(2);
  expect(strip("QH")).toBeInTheDocument();
  see("Well done");
});

test("with no network, the last lesson leads to a deal from the device", async () => {
  vi.spyOn(navigator, "locks", "get").mockReturnValue({
    request: (_: string, work: () => unknown) => Promise.resolve().then(work),
  } as LockManager);
  store("offline.deals", [{ code: "a", grade: null, variant: "kings", position: ONE_MOVE_LEFT }]);
  await open("/learn/kings/7");
  await setOnline(false);
  await tap("3H");
  await press("Play a game");
  expect(address()).toMatch("/game/");
});

test("lessons that were opened from a game lead back to it", async () => {
  const { id } = new SiteGame().view;
  await open(`/learn/hard?game=${id}`);
  await follow(/^Choose between two cards/);
  await tap("JH");
  await press("Next lesson");
  await wait(1000);
  await tap("JH");
  expect(get("link", "Back to the game")).toHaveAttribute("href", `/game/${id}`);
});

test.each(["/learn/hard/0", "/learn/hard/99", "/learn/spider/1"])(
  "%s is no lesson",
  async (path) => {
    await open(path);
    see("There is no such lesson");
  },
);
