/** Signing up, the account page and settings. */

import { expect, test } from "vitest";
import {
  address,
  field,
  fill,
  follow,
  get,
  open,
  pick,
  press,
  reload,
  see,
  seeNo,
  setHidden,
  setOnline,
  settle,
  submit,
} from "./support/page";
import { endLogin, LOG_IN, letIn, logIn, me, needsLogin, SIGN_UP, SITE } from "./support/replies";
import { errorPage, noReply, refusal, site } from "./support/site";

const SAVE = "PATCH /api/v1/me";

function allauthRefusal(param: string, message: string): Response {
  return Response.json({ status: 400, errors: [{ param, message }] }, { status: 400 });
}

async function openAccount(): Promise<void> {
  site.on("GET /api/v1/me/name", { username: "ann", may_change_at: null });
  site.on("GET /api/v1/me/emails", []);
  site.on("GET /api/v1/me/ways-in", { ways: [], confirmed: true });
  await open("/account");
}

test("a refused name is marked at its field, and nothing that was typed is lost", async () => {
  site.on(SIGN_UP, allauthRefusal("username", "<b>x</b> is taken."));
  await open("/signup");
  await submit("Sign up", { username: "coco", password: "secret" });
  expect(field("username")).toHaveAccessibleDescription(/<b>x<\/b> is taken/);
  expect(field("username")).toHaveFocus();
  expect(field("username")).toHaveAttribute("aria-invalid", "true");
  expect(field("password")).toHaveValue("secret");
});

test("a name with spaces is offered without them", async () => {
  letIn(SIGN_UP);
  await open("/signup");
  await fill(field("username"), "Mary Ann");
  await press("Use Mary_Ann");
  await submit("Sign up", { password: "secret" });
  expect([address(), site.received(SIGN_UP)[0]?.body.username]).toEqual(["/", "Mary_Ann"]);
});

test("a name can be changed, to one that is free, and then not for a while", async () => {
  logIn();
  await openAccount();
  site.on("PUT /api/v1/me/name", ({ body: { username } }) => {
    if (username === "bob") return refusal(400, "invalid", "username: That name is taken.");
    const changed = { username, may_change_at: "2026-04-10T12:00:00Z" };
    logIn(username);
    site.on("GET /api/v1/me/name", changed);
    return changed;
  });
  await press("Change name");
  await submit("Save name", { username: "bob" });
  expect(field("username")).toHaveAccessibleDescription(/That name is taken/);
  await submit("Save name", { username: "mary" });
  see("Logged in as mary");
  see("You can change it again on");
});

test("a player whom staff have renamed is told, until they have seen it", async () => {
  logIn("polite", { renamed_from: "rude" });
  site.on(SAVE, ({ body }) =>
    me({ username: "polite", time_zone: "UTC", renamed_from: body.seen_rename ? null : "rude" }),
  );
  await open("/calendar");
  see("Staff changed your name from rude to polite.");
  await press("OK");
  seeNo("Staff changed");
});

test("a download that fails says why", async () => {
  logIn();
  await openAccount();
  site.on("GET /api/v1/me/data", errorPage(500));
  await press("Download my data");
  see("The server is having trouble");
  endLogin();
  site.on("GET /api/v1/me/data", needsLogin);
  await press("Download my data");
  see("You are logged out");
});

const look = () => ({ ...document.documentElement.dataset });
const saved = () => site.received(SAVE).map(({ body }) => body.preferences);

test("a guest's settings stay on the device, and then go to the account", async () => {
  await open("/settings");
  await pick("Wine");
  await reload();
  expect(look().felt).toBe("wine");

  letIn(SIGN_UP);
  await follow("Sign up");
  await submit("Sign up", { username: "ann", password: "secret" });
  expect([address(), saved()]).toEqual(["/settings", [{ felt: "wine" }]]);
  await setOnline(false);
  await pick("Dark");
  await setOnline(true);
  expect(saved()).toEqual([{ felt: "wine" }, { theme: "dark" }]);
});

test("an account's settings come to a new device, and leave with a logout", async () => {
  logIn("ann", { preferences: { felt: "wine", theme: "dark" } });
  await openAccount();
  expect(look()).toMatchObject({ felt: "wine", theme: "dark" });
  site.on("DELETE /_allauth/browser/v1/auth/session", () => {
    endLogin();
    return Response.json({ status: 401 }, { status: 401 });
  });
  await press("Log out");
  expect(look()).toMatchObject({ felt: "green", theme: "light" });
});

test("a reply from before a setting was changed does not change it back", async () => {
  logIn("ann", { preferences: { felt: "blue" } });
  await open("/settings");
  let arrive = () => {};
  const mend = site.on("GET /api/v1/me", async () => {
    await new Promise<void>((resolve) => (arrive = resolve));
    return me({ username: "ann", account: 1, preferences: { felt: "blue" } });
  });
  await setHidden(false);
  mend();
  await pick("Wine");
  arrive();
  await settle();
  expect([look().felt, saved()]).toEqual(["wine", [{ felt: "wine" }]]);
});

test.each([
  ["runs out", endLogin],
  ["is replaced", () => logIn("bob", { account: 2 })],
])("when a login %s, its settings reach only its own account", async (_, end) => {
  logIn("ann", { preferences: { felt: "wine" } });
  await open("/settings");
  await setOnline(false);
  await pick("Dark");
  end();
  await setOnline(true);
  logIn("bob", { account: 2 });
  await reload();
  expect(look()).toMatchObject({ felt: "green", theme: "light" });
  expect(saved()).toEqual([]);

  logIn("ann", { preferences: { felt: "wine" } });
  await reload();
  expect(look()).toMatchObject({ felt: "wine", theme: "dark" });
  expect(saved()).toEqual([{ theme: "dark" }]);
});

test("a sign-up whose reply was lost is not told that its own name is taken", async () => {
  await open("/signup?next=/calendar");
  site.on(SIGN_UP, noReply);
  await submit("Sign up", { username: "ann", password: "secret" });
  site.on(SIGN_UP, () => allauthRefusal("username", "Taken."));
  site.on(LOG_IN, () => allauthRefusal("password", "Wrong."));
  await submit("Sign up", { password: "another" });
  expect(field("username")).toHaveAccessibleDescription("Taken.");
  letIn(LOG_IN);
  await submit("Sign up", { password: "secret" });
  expect(address()).toBe("/calendar");
});

test("sign-up names the terms, if the site has any", async () => {
  await open("/signup");
  seeNo("terms");
  site.on("GET /api/v1/site", { ...SITE, links: [{ label: "Terms", url: "/terms" }] });
  await reload();
  see("By signing up you accept this site's terms.");
  expect(get("link", "terms")).toHaveAttribute("href", "/terms");
});
