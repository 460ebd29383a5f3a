/** The page on which reminders are chosen. */

import { beforeEach, expect, test, vi } from "vitest";
import { all, get, open, see, settle, toggle } from "./support/page";
import { logIn, reminders } from "./support/replies";
import { site } from "./support/site";

const LOAD = "GET /api/v1/reminders";
const SAVE = "PATCH /api/v1/reminders";
const IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1";

beforeEach(() => {
  logIn();
  vi.stubGlobal("isSecureContext", true);
});

test("a switch stays as it was set while an earlier change is answered", async () => {
  let saved = reminders({ devices: ["https://push.example/device"] });
  site.on(LOAD, () => saved);
  site.on(SAVE, ({ body }) => {
    saved = { ...saved, ...body };
    return saved;
  });
  await open("/settings/reminders");
  const answerLoad = site.hold(LOAD);
  await toggle(/a race/);
  const answerSave = site.hold(SAVE);
  await toggle(/league result/);

  answerLoad();
  await settle();
  expect(get("switch", /a race/)).toBeChecked();
  expect(get("switch", /league result/)).toBeChecked();
  answerSave();
  await settle();
  expect(saved).toMatchObject({ race: true, week: true });
});

test("an iPhone is told to install the app", async () => {
  vi.spyOn(navigator, "userAgent", "get").mockReturnValue(IPHONE);
  vi.spyOn(navigator, "maxTouchPoints", "get").mockReturnValue(5);
  await open("/settings/reminders");
  see("Add to Home Screen");
  expect(all("switch", /Notify this device/)).toEqual([]);
});

test("plain HTTP is named as the reason for no notifications", async () => {
  vi.stubGlobal("isSecureContext", false);
  await open("/settings/reminders");
  see("plain HTTP");
  expect(all("switch", /Notify this device/)).toEqual([]);
});
