import { expect, test, vi } from "vitest";
import { follow, get, open, pick, reload, see } from "./support/page";
import { league, logIn, SITE } from "./support/replies";
import { errorPage, refusal, site } from "./support/site";

test.each([
  ["/game/gone", "GET /api/v1/games/{id}", 404, "Game not found"],
  ["/deal/nonsense", "GET /api/v1/deals/{code}", 404, "No deal has this link"],
  ["/daily/soon/kings", "GET /api/v1/daily/{date}/{variant}", 404, "There is no such board"],
  [
    "/daily/soon/spider/leaderboard",
    "GET /api/v1/daily/{date}/{variant}/leaderboard",
    404,
    "There is no such leaderboard",
  ],
  ["/calendar?month=13", "GET /api/v1/calendar", 400, "There is no such month"],
  ["/standings?date=never&page=-1", "GET /api/v1/standings", 400, "There is no such leaderboard"],
] as const)("%s says that it is not there", async (path, route, status, words) => {
  site.on(route, refusal(status, "refused", "Refused."));
  await open(path);
  expect(get("alert")).toHaveTextContent(words);
});

test("a review of no game, and a game of no known kind, say so", async () => {
  site.on("GET /api/v1/games/{id}", errorPage(404));
  site.on("GET /api/v1/games/{id}/review", errorPage(404));
  await open("/game/nonsense/review");
  expect(get("alert")).toHaveTextContent("Game not found");
  await open("/play/spider");
  expect(get("alert")).toHaveTextContent("There is no such game");
});

test("a board that has not opened gives the site's reason", async () => {
  const early = refusal(404, "not_found", "That board has not opened yet.");
  site.on("GET /api/v1/daily/{date}/{variant}/leaderboard", early);
  await open("/daily/2999-01-01/kings/leaderboard");
  see("has not opened yet");
});

test.each(["/join/%E0%A4", "/learn/spider"])("%s is not found", async (path) => {
  await open(path);
  expect(document.title).toMatch(/not found/i);
});

test("a filter is kept in the address, and a link moves the focus", async () => {
  await open("/standings");
  await pick("All time");
  await reload();
  expect(get("radio", "All time")).toBeChecked();
  expect(site.received("GET /api/v1/standings").at(-1)?.query.period).toBe("all");

  await follow("Calendar");
  expect(document.title).toBe("Calendar · Yukon");
  expect(get("main")).toHaveFocus();
});

test.each(["//example.invalid", "/%5Cexample.invalid", "/%09/example.invalid"])(
  "a login link cannot lead to %s",
  async (elsewhere) => {
    logIn();
    await open(`/login?next=${elsewhere}`);
    expect(location.href).toBe(`${location.origin}/`);
  },
);

test("a login link may lead to a page that is the server's, such as the admin", async () => {
  const leave = vi.spyOn(location, "replace").mockImplementation(() => {});
  logIn();
  await open("/login?next=/admin/");
  expect(leave).toHaveBeenCalledExactlyOnceWith("/admin/");
});

test("a league's link alone joins nobody", async () => {
  site.on("GET /api/v1/invites/{code}", {
    name: "Cousins",
    member_count: 1,
    league: null,
    members: [],
  });
  site.on("POST /api/v1/invites/{code}/join", league());
  await open("/join/invite?join=1");
  logIn();
  await reload();
  expect(get("button", "Join the league")).toBeInTheDocument();
  expect(site.received("POST /api/v1/invites/{code}/join")).toEqual([]);
});

test.each([
  ["/api/docs", false],
  ["/admin/", false],
  ["/learning", false],
  ["/learn/kings", true],
  ["/?games=all", true],
])("a footer link to %s is opened by the app: %s", async (url, isOwn) => {
  site.on("GET /api/v1/site", { ...SITE, links: [{ label: "More", url }] });
  await open("/settings");
  let isTaken: boolean | undefined;
  addEventListener("click", (event) => {
    isTaken = event.defaultPrevented;
    event.preventDefault();
  });
  await follow("More");
  expect(isTaken).toBe(isOwn);
});
