import { fireEvent } from "@testing-library/preact";
import { beforeEach, expect, test, vi } from "vitest";
import { field, follow, open, press, reload, see, select, setOnline } from "./support/page";
import { logIn } from "./support/replies";
import { errorPage, site } from "./support/site";

const speak = (...tags: string[]) => vi.spyOn(navigator, "languages", "get").mockReturnValue(tags);
const language = () => document.documentElement.lang;
const changes = () => site.received("PATCH /api/v1/me").map(({ body }) => body);

beforeEach(() => void vi.spyOn(location, "reload").mockImplementation(() => {}));

test.for([
  [["pt-PT"], "pt-BR"],
  [["es-MX", "en"], "es"],
  [["nl", "de-AT"], "de"],
  [["nl"], "en"],
] as const)("a browser that asks for %s gets %s", async ([tags, expected]) => {
  speak(...tags);
  const fetched = vi.spyOn(globalThis, "fetch");
  await open("/no/such/page");
  expect(language()).toBe(expected);
  const asked = fetched.mock.calls.map(([sent]) =>
    (sent as Request).headers.get("Accept-Language"),
  );
  expect(new Set(asked)).toEqual(new Set([expected]));
});

test("a guest's choice stays on the device", async () => {
  await open("/settings");
  await press(/^Language/);
  see("model-translated");
  await press("Русский");
  expect(location.reload).toHaveBeenCalledOnce();
  await reload();
  expect(language()).toBe("ru");
  expect(changes()).toEqual([]);
});

test("an account with no language gets the page's, and then keeps the player's choice", async () => {
  speak("fr-CA");
  logIn("ann", { language: null });
  await open("/settings");
  await press(/^Language/, "日本語");
  expect(changes()).toEqual([{ language: "fr" }, { language: "ja" }]);
});

test("an account's language wins over the device's", async () => {
  logIn("ann", { language: "de" });
  await open("/settings");
  expect(location.reload).toHaveBeenCalledOnce();
  await reload();
  expect(language()).toBe("de");
  expect(location.reload).toHaveBeenCalledOnce();
});

test("a choice that the site did not get changes nothing", async () => {
  logIn();
  await open("/settings");
  site.on("PATCH /api/v1/me", errorPage(500));
  await press(/^Language/, "Deutsch");
  see("The server is having trouble");
  await reload();
  expect(language()).toBe("en");
});

/** As without a network, where the device has the catalogues of only one language. */
function loseCatalogues(...languages: string[]): void {
  const all = Reflect.get(globalThis, "CATALOGUES");
  const lost = { table: "data:text/javascript,throw new TypeError('Failed to fetch')" };
  const find = (_: object, name: string) => ({
    ...all[name],
    ...(languages.includes(name) && lost),
  });
  vi.stubGlobal("CATALOGUES", new Proxy({}, { get: find }));
}

test("a language that cannot be fetched says so", async () => {
  loseCatalogues("de");
  await open("/settings");
  await press(/^Language/, "Deutsch");
  see("You may be offline");
});

test("the device keeps an account's language only once it has its sentences", async () => {
  loseCatalogues("de");
  logIn("ann", { language: "de" });
  await open("/settings");
  await reload();
  expect(language()).toBe("en");
  see("More settings");
});

test("a page that could not start reloads when the network returns", async () => {
  loseCatalogues("en");
  vi.stubGlobal("reportError", vi.fn());
  await open("/settings");
  expect(location.reload).not.toHaveBeenCalled();
  await setOnline(true);
  expect(location.reload).toHaveBeenCalledOnce();
});

test("a choice in another tab waits for the next page", async () => {
  await open("/no/such/page");
  localStorage.setItem("yukon.language", "es");
  await press(/^Language/, "Close");
  expect(location.reload).not.toHaveBeenCalled();
  await follow("Settings");
  expect(location.reload).toHaveBeenCalledOnce();
});

test("a player's text in a sentence stays text", async () => {
  const renamed_from = "<0>a</0><_newName/>\\x41{b}";
  logIn("ann", { renamed_from });
  await open("/settings");
  expect(select(".renamed bdi")[0]?.textContent).toBe(renamed_from);
});

test("the Enter that confirms a Japanese word does not send the form", async () => {
  await open("/login");
  const goesOn = (init: object) => fireEvent.keyDown(field("username"), { key: "Enter", ...init });
  expect([{ isComposing: true }, { keyCode: 229 }, {}].map(goesOn)).toEqual([false, false, true]);
});
