/** Gives each test an empty device, a guest's site, and the parts of a browser that happy-dom lacks. */

import "@testing-library/jest-dom/vitest";
import { configure } from "@testing-library/preact";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { closePage, pageText } from "./page";
import { answerCommonRoutes, NOW, SITE } from "./replies";
import { site } from "./site";

configure({
  // No style sheet is loaded, so asking what is hidden would only cost time.
  defaultHidden: true,
  getElementError: (message) =>
    new Error(`${message?.split("\n")[0]}\nThe page says: ${pageText()}`),
});

/** In tests the code keeps its English, which fills in for what a catalogue lacks. */
const EMPTY = "data:text/javascript,export default {}";
const EMPTY_CATALOGUES = new Proxy({}, { get: () => ({ table: EMPTY, rest: EMPTY }) });

let thrown: unknown[] = [];

beforeEach(() => {
  vi.useFakeTimers({ now: new Date(NOW) });
  // A file's own imports loaded some of the app's modules before there was a page.
  vi.resetModules();
  site.reset();
  answerCommonRoutes();
  thrown = [];

  localStorage.clear();
  sessionStorage.clear();
  document.head.innerHTML = `<meta name="csrf-cookie" content="csrftoken">
    <script id="site" type="application/json">${JSON.stringify(SITE)}</script>`;
  vi.spyOn(document, "cookie", "get").mockReturnValue("csrftoken=token");
  vi.spyOn(window, "addEventListener");
  vi.spyOn(document, "addEventListener");
  vi.stubGlobal("fetch", site.fetch.bind(site));
  vi.stubGlobal("CATALOGUES", EMPTY_CATALOGUES);
  vi.spyOn(navigator, "languages", "get").mockReturnValue(["en-GB"]);
  vi.stubGlobal("reportError", (error: unknown) => thrown.push(error));
  vi.stubGlobal(
    "BroadcastChannel",
    class {
      postMessage() {}
    },
  );
  // Nothing is laid out. The card table needs only its own size, and works the rest out.
  vi.spyOn(HTMLElement.prototype, "clientWidth", "get").mockReturnValue(1400);
  vi.spyOn(HTMLElement.prototype, "clientHeight", "get").mockReturnValue(800);
  HTMLElement.prototype.translate = true;
  Element.prototype.animate = vi.fn();
  Object.defineProperty(navigator, "userActivation", {
    value: { hasBeenActive: false },
    configurable: true,
  });
});

afterEach(async () => {
  await closePage();
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  expect({ thrown, unexpected: site.unexpected }).toEqual({ thrown: [], unexpected: [] });
});
