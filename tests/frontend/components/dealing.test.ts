/** Starting a game. */

import { expect, test, vi } from "vitest";
import {
  address,
  all,
  get,
  open,
  pick,
  press,
  reload,
  see,
  select,
  setPreferences,
  toggle,
  wait,
} from "./support/page";
import { sharedDeal } from "./support/replies";
import { site } from "./support/site";
import { dealOnRequest, fromMenu, moves, note, notice, openTable, SiteGame } from "./support/table";

const FAIR = "No guessing needed";
const asked = () => site.received("POST /api/v1/games").at(-1)?.body;

test("a newcomer who opens a game's address can learn first, or have a gentle, fair deal", async () => {
  const games = dealOnRequest({ fair: true });
  await open("/play/kings");
  expect(games).toEqual([]);
  expect(get("link", "Start the lessons")).toHaveAttribute("href", "/learn/kings/1");
  await press("Deal");
  expect(asked()).toEqual({ variant: "kings", winnable: true, grade: "gentle", fair: true });
  expect(note()).toBe("Gentle, no guessing");
  expect(select(".dock")).toEqual([]);

  await reload();
  expect([games.length, address()]).toEqual([1, `/game/${games[0]?.view.id}`]);
  expect([select(".dock"), moves()]).toEqual([[], 0]);
});

test("the dialog deals by variant, grade and fairness, or a plain shuffle", async () => {
  await openTable();
  dealOnRequest();
  await fromMenu("New game");
  await pick("Classic");
  await pick("Tough");
  await toggle(new RegExp(FAIR));
  await press("Deal");
  expect(asked()).toEqual({ variant: "hard", winnable: true, grade: "tough", fair: true });
  expect([all("dialog"), note()]).toEqual([[], "Tough, winnable"]);
  see("you may have to guess");

  await fromMenu("New game");
  await pick("Easy");
  await toggle(/^Winnable/);
  await press("Deal");
  expect([asked(), note()]).toEqual([{ variant: "easy" }, "May not be winnable"]);
});

test("a new deal keeps the chosen grade", async () => {
  const games = dealOnRequest();
  await open("/play/kings?grade=tough");
  await press("Deal");
  await fromMenu("Resign", "Resign");
  await press("New deal");
  expect([address(), asked()?.grade]).toEqual([`/game/${games[1]?.view.id}`, "tough"]);
  await fromMenu("New game");
  expect(get("radio", "Tough")).toBeChecked();
});

test("a deal's page marks it fair, and continues a game that was left", async () => {
  site.on("GET /api/v1/deals/{code}", sharedDeal({ fair: true, unfinished: "left" }));
  await open("/deal/code");
  see(FAIR);
  expect(get("link", "Continue")).toHaveAttribute("href", "/game/left");
});

test("a shared deal asks before the odds mark it assisted", async () => {
  setPreferences({ show_odds: true });
  site.on("GET /api/v1/deals/{code}", sharedDeal());
  dealOnRequest({ mode: "custom" });
  await open("/deal/code");
  await press(/^Play/);
  await wait(1000);
  expect(notice("Should the coach help in this game?")).toBeInTheDocument();
  expect(note()).toBe("Practice position");
});

test("a game that is left offers the same deal and an easier one", async () => {
  dealOnRequest({ deal: "code" });
  await open("/play/hard?grade=moderate");
  await press("Deal");
  await fromMenu("New game", "Easier deal");
  expect(asked()).toEqual({ variant: "hard", winnable: true, grade: "gentle", fair: true });
  await fromMenu("New game", "Easier deal");
  expect(asked()).toEqual({ variant: "easy", winnable: true });
  await fromMenu("New game");
  expect(all("button", "Easier deal")).toEqual([]);
  await press("Same deal");
  expect(asked()).toEqual({ variant: "easy", deal: "code" });
});

test("a resigned game offers the same deal first, and an easier one", async () => {
  dealOnRequest({ deal: "code" });
  await open("/play/hard?grade=tough");
  await press("Deal");
  await fromMenu("Resign", "Resign");
  expect(get("button", "Same deal")).toHaveClass("primary");
  await press("Easier deal");
  expect(asked()).toEqual({ variant: "hard", winnable: true, grade: "moderate", fair: true });
});

test("the home page can continue every game, and asks for played ones first", async () => {
  const games = Array.from({ length: 12 }, () => ({ ...new SiteGame().view, no_time: null }));
  site.on("GET /api/v1/games", ({ query }) => {
    const [page, size] = [Number(query.page), Number(query.page_size)];
    return { count: games.length, results: games.slice((page - 1) * size, page * size) };
  });
  const offered = () => select("a[href^='/game/']").map((link) => link.getAttribute("href"));
  const links = games.map(({ id }) => `/game/${id}`);
  await open("/");
  const [{ query } = {}] = site.received("GET /api/v1/games");
  expect(query).toMatchObject({ status: "playing", order: "played" });
  expect(offered()).toEqual(links.slice(0, 2));
  await press("Show all 12");
  expect(offered()).toEqual(links.slice(0, 10));
  await press("Next page");
  expect(offered()).toEqual(links.slice(10));
});

test("blocked cookies are named", async () => {
  vi.spyOn(document, "cookie", "get").mockReturnValue("");
  await open("/play/kings");
  await press("Deal");
  see("This browser is blocking cookies");
});
