import { expect, test, vi } from "vitest";
import {
  all,
  follow,
  get,
  open,
  pick,
  press,
  see,
  seeNo,
  select,
  setOnline,
  settle,
  store,
  submit,
  textOf,
  wait,
} from "./support/page";
import {
  calendar,
  endLogin,
  LOG_IN,
  league,
  letIn,
  logIn,
  MIDNIGHT,
  needsLogin,
  today,
} from "./support/replies";
import { errorPage, noReply, site } from "./support/site";

test("midnight ends what a page said of today", async () => {
  logIn();
  site.on(
    "GET /api/v1/calendar",
    calendar({ streak: { current: 1, best: 1, won_today: true, rescue: null } }),
  );
  await open("/calendar");
  see("Next board in");

  // Sleep moves the device's clock and runs no timer, and the network is slow to come back.
  await setOnline(false);
  see("You have won today.");
  vi.setSystemTime(Date.parse(MIDNIGHT) + 300_000);
  await wait(1000);
  see("That didn't load");
  seeNo("You have won today.");
  site.on("GET /api/v1/daily", today({ date: "2026-03-12" }));
  await setOnline(true);
  see("Your streak");
});

test("a league's page moves on to the new day by itself", async () => {
  logIn();
  site.on("GET /api/v1/leagues/{id}", league());
  site.on("GET /api/v1/leagues/{id}/seasons", { results: [] });
  site.on("GET /api/v1/leagues/{id}/days/{date}", ({ path: { date = "" } }) => ({
    date,
    today: date,
    boards: [],
    members: [],
  }));
  const week = { first_day: "2026-03-09", last_day: "2026-03-15", founded: "2026-01-01" };
  site.on("GET /api/v1/leagues/{id}/weeks/{date}", { ...week, is_over: false, members: [] });
  site.on("GET /api/v1/daily", today({ now: "2026-03-11T23:59:40Z" }));
  await open("/leagues/league");
  see("Wednesday 11 March");
  site.on("GET /api/v1/daily", today({ date: "2026-03-12" }));
  await wait(21_000);
  see("Thursday 12 March");
});

test.each([
  [false, [{}], "You can play offline"],
  [true, [{}], "You can play offline"],
  [false, null, "You are offline"],
])("out of reach, Home leads with no error: network %s, deals %j", async (online, deals, title) => {
  store("offline.deals", deals);
  store("preferences", { variant: "kings" });
  for (const route of ["me", "site", "daily", "games"] as const) {
    site.on(`GET /api/v1/${route}`, noReply);
  }
  await setOnline(online);
  await open("/");
  expect(get("heading", title)).toBeInTheDocument();
  expect(all("alert")).toEqual([]);
});

test("offline, down and slow are told apart, and each mends itself", async () => {
  const state = () => select(".connection-notice").map(textOf).join();
  await open("/standings");
  await setOnline(false);
  expect(state()).toContain("You are offline.");
  const routes = [
    "GET /api/v1/me",
    "GET /api/v1/site",
    "GET /api/v1/daily",
    "GET /api/v1/standings",
  ] as const;
  const mends = routes.map((route) => site.on(route, () => errorPage(502)));
  await setOnline(true);
  expect(state()).toContain("The site isn't answering.");
  see("How points work");
  for (const mend of mends) mend();
  await wait(10_000);
  expect(state()).toBe("");

  const release = site.hold("GET /api/v1/standings");
  await pick("Month");
  await wait(3000);
  expect(state()).toBe("The site is slow to answer.");
  release();
  await settle();
  expect(state()).toBe("");
});

test("a failed load says why, and can be tried again", async () => {
  const mend = site.on("GET /api/v1/calendar", errorPage(500));
  await open("/calendar");
  expect(get("alert")).toHaveTextContent("The server is having trouble");
  mend();
  await press("Try again");
  see("Your streak");
});

test("a login that has ended is renewed, and the page carries on", async () => {
  logIn();
  await open("/calendar");
  endLogin();
  const mend = site.on("GET /api/v1/leagues", needsLogin);
  await follow("Leagues");
  see("You are logged out");
  await follow(/^Log in/);
  mend();
  letIn(LOG_IN);
  await submit("Log in", { username: "ann", password: "secret" });
  see("No leagues yet");
});
