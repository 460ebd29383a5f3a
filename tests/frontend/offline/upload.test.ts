import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { api } from "../../../frontend/src/api/client";
import { newRecord } from "../../../frontend/src/offline/server";
import { allRecords, writeRecord } from "../../../frontend/src/offline/storage";
import { uploadGames } from "../../../frontend/src/offline/upload";
import { remember } from "../../../frontend/src/session/storage";

const DEAL = {
  code: "a",
  grade: null,
  variant: "medium",
  position: "KS QH / KC / KH / - / - / - / -",
};

beforeEach(() => {
  vi.useFakeTimers();
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Object.assign(storage, { [key]: value }),
    removeItem: (key) => delete storage[key],
  });
  vi.stubGlobal("localStorage", storage);
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("navigator", { locks: { request: (_, work) => Promise.resolve().then(work) } });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a guest's filed game goes with the account that it joined, at a logout", async () => {
  writeRecord({ ...newRecord(DEAL, null), filed: 0 });
  for (const [account, kept] of [
    [null, 1],
    [7, 1],
    [null, 0],
  ]) {
    remember("account", account);
    await uploadGames();
    expect(allRecords()).toHaveLength(kept);
  }
});

test.each([
  [404, "404 page not found", undefined],
  [400, { code: "bad_request", detail: "This site is set up wrongly." }, undefined],
  [400, { code: "illegal_move", detail: "No such move." }, "No such move."],
])("only the site's word on the log itself refuses a game: %i %j", async (status, error, cause) => {
  vi.spyOn(api, "POST").mockResolvedValue({ error, response: new Response(null, { status }) });
  writeRecord(newRecord(DEAL, null));
  await uploadGames();
  expect(allRecords().map(({ refusal }) => refusal)).toEqual([cause]);
});
