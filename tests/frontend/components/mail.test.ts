import { expect, test, vi } from "vitest";
import { all, field, get, open, press, reload, see, seeNo, toggle } from "./support/page";
import { logIn, me, reminders, SITE } from "./support/replies";
import { site } from "./support/site";

const VERIFY = "/_allauth/browser/v1/auth/email/verify";

test("a verification link names the account, and does nothing until a press", async () => {
  site.on(`GET ${VERIFY}`, { data: { email: "ann@example.org", user: { username: "ann" } } });
  site.on(`POST ${VERIFY}`, {});
  await open("/account/verify?key=a%3Ab");
  see("The player ann gave the address ann@example.org");
  expect(site.received(`POST ${VERIFY}`)).toEqual([]);

  await press("Verify this address");
  await reload();
  see("Your email address is verified");
  expect(site.received(`POST ${VERIFY}`).map(({ body }) => body)).toEqual([{ key: "a:b" }]);
});

test("a dead verification link says so, and has nothing to press", async () => {
  const errors = [{ param: "key", message: "This link has expired." }];
  site.on(`GET ${VERIFY}`, Response.json({ errors }, { status: 400 }));
  await open("/account/verify?key=old");
  see("This link has expired.");
  expect(all("button", "Verify this address")).toEqual([]);
});

test("a site without mail says whom to ask, and asks for no address", async () => {
  await open("/account/reset");
  see("This site sends no mail. If you can't log in, ask whoever runs this site");
  expect(field("email")).toBeUndefined();

  const named = { ...SITE, contact: { label: "sam@example.org", url: "mailto:sam@example.org" } };
  site.on("GET /api/v1/site", named);
  (document.getElementById("site") as HTMLElement).textContent = JSON.stringify(named);
  await reload();
  expect(get("link", "sam@example.org")).toHaveAttribute("href", "mailto:sam@example.org");

  await open("/signup");
  expect([field("username"), field("email")].map(Boolean)).toEqual([true, false]);
});

test.each([{ sends_mail: true }, { prints_mail: true }])("%o offers mail", async (mail) => {
  site.on("GET /api/v1/me", me(mail));
  for (const page of ["/account/reset", "/signup"]) {
    await open(page);
    expect(field("email")).toBeInTheDocument();
    seeNo("sends no mail");
  }
});

test("without mail, a stored address can only be removed", async () => {
  logIn();
  site.on("GET /api/v1/me/ways-in", { ways: [], confirmed: true });
  site.on("GET /api/v1/me/name", { username: "ann", may_change_at: null });
  site.on("GET /api/v1/me/emails", [{ email: "a@example.org", verified: false, last_mail: null }]);
  await open("/account");
  see("This site sends no mail");
  expect(all("button", /link|email|example/)).toEqual([get("button", "Remove a@example.org")]);
});

test("the browser is asked to keep its storage once notifications are on, and no sooner", async () => {
  const persist = vi.fn(async () => true);
  const subscription = { endpoint: "https://push.example/a", toJSON: () => ({}) };
  const pushManager = { getSubscription: async () => null, subscribe: async () => subscription };
  const worker = Promise.resolve({ pushManager });
  const serviceWorker = Object.assign(new EventTarget(), {
    ready: worker,
    register: () => worker,
    getRegistration: () => worker,
  });
  const added = { serviceWorker: { value: serviceWorker }, storage: { value: { persist } } };
  vi.stubGlobal("navigator", Object.create(navigator, { ...added, onLine: { value: true } }));
  vi.stubGlobal("isSecureContext", true);
  vi.stubGlobal("PushManager", {});
  vi.stubGlobal("Notification", { requestPermission: async () => "granted" });
  logIn();
  site.on("POST /api/v1/reminders/devices", reminders());
  site.on("PATCH /api/v1/reminders", reminders());
  await open("/settings/reminders");
  expect(persist).not.toHaveBeenCalled();
  await toggle(/Notify this device/);
  expect(persist).toHaveBeenCalledOnce();
});
