import { expect, test, vi } from "vitest";
import { all, choose, get, open, press, reload, see, seeNo, sharedBy, wait } from "./support/page";
import { board, leaderboard, logIn, NOW, TODAY, today, win } from "./support/replies";
import { refusal, site } from "./support/site";

const zonesSent = () =>
  site.received("PATCH /api/v1/me").flatMap(({ body }) => body.time_zone ?? []);

test("an account gets its first zone from the device, without a question", async () => {
  vi.stubEnv("TZ", "Pacific/Auckland");
  logIn("ann", { time_zone: null });
  await open("/settings");
  expect(zonesSent()).toEqual(["Pacific/Auckland"]);
  expect(get("combobox", "Time zone")).toHaveValue("Pacific/Auckland");
  seeNo("This device's time zone");

  await choose("Time zone", "Europe/London");
  expect(zonesSent().at(-1)).toBe("Europe/London");
  see("A change applies when your current day ends: Thursday 13:00");
  seeNo("This device's time zone");
});

test.each([
  ["Use America/Los Angeles", ["America/Los_Angeles"]],
  ["Keep Europe/London", []],
])("a device in another zone asks once: %s", async (answer, sent) => {
  vi.stubEnv("TZ", "America/Los_Angeles");
  logIn("ann", { time_zone: "Europe/London" });
  await open("/calendar");
  see("A change applies when your current day ends: Wednesday 17:00");
  await press(answer);
  await reload();
  seeNo("This device's time zone");
  expect(zonesSent()).toEqual(sent);
});

test("another name of the device's zone is no other zone", async () => {
  vi.stubEnv("TZ", "America/Los_Angeles");
  logIn("ann", { time_zone: "US/Pacific" });
  await open("/calendar");
  seeNo("This device's time zone");
});

test("a visitor names their zone, and gets the site's day if it is unknown", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  site.on("GET /api/v1/daily/{date}/{variant}", ({ query }) =>
    query.time_zone ? refusal(400, "invalid_request", "Unknown.") : board(),
  );
  await open("/daily/today/kings");
  expect(site.received("GET /api/v1/daily")[0]?.query).toEqual({ time_zone: "Asia/Tokyo" });
  see("Today's board");
});

const rescue = { date: "2026-03-10", game: "unfinished", closes_at: `${TODAY}T12:10:00Z` };
const AT_RISK = { current: 3, best: 3, won_today: false, rescue };

test("Home leads to yesterday's game while it can save the streak, and no longer", async () => {
  logIn();
  site.on("GET /api/v1/daily", () => {
    const isInTime = Date.now() < Date.parse(rescue.closes_at);
    const streak = isInTime ? AT_RISK : { ...AT_RISK, current: 0, rescue: null };
    return today({ now: new Date().toISOString(), streak });
  });
  await open("/");
  see("to keep your 3-day streak. Time left: 9:5");
  seeNo("4 days in a row");
  expect(get("link", "Continue yesterday's game")).toHaveAttribute("href", "/game/unfinished");
  await wait(Date.parse(rescue.closes_at) - Date.parse(NOW) + 1000);
  seeNo("streak");
  get("link", "Play the board");
});

test("a win shares no streak that still depends on yesterday's game", async () => {
  logIn();
  site.on("GET /api/v1/daily", today({ streak: { ...AT_RISK, won_today: true } }));
  site.on("GET /api/v1/daily/{date}/{variant}", board({ me: win() }));
  await open(`/daily/${TODAY}/kings`);
  expect((await sharedBy("Share result")).join()).not.toMatch("streak");
});

test("after their own day, a player is told why the solution is hidden and until when", async () => {
  vi.stubEnv("TZ", "Pacific/Auckland");
  const over = board({ is_today: false, final_at: "2026-03-12T08:00:00Z" });
  site.on("GET /api/v1/daily/{date}/{variant}/leaderboard", leaderboard({ board: over }));
  await open(`/daily/${TODAY}/kings/leaderboard`);
  see("Not final");
  see(/other players can still finish this board.*stay hidden.*closes: Thursday 21:00/);
});

test("a board whose date has begun only further east cannot be started", async () => {
  logIn();
  site.on("GET /api/v1/daily/{date}/{variant}", board({ is_today: false, day_begun: false }));
  await open(`/daily/${TODAY}/kings`);
  see("has not begun in your time zone");
  expect(all("button", /Start|Play/)).toEqual([]);
});
