/** Loads the whole app as a browser would, and uses it as a player would. Time is the test's own. */

import { act, fireEvent, screen, within } from "@testing-library/preact";
import { render } from "preact";
import { expect, vi } from "vitest";
import type { Schemas } from "./replies";
import { site } from "./site";

const FRAME_MS = 20;
type Name = string | RegExp;

/** Lets requests, effects and drawing run their course. That takes a few frames of the clock. */
export async function settle(): Promise<void> {
  const state = () => `${site.activity} ${location.href} ${changes}`;
  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  observer.observe(document.body, { childList: true, subtree: true });
  for (let quiet = 0, frames = 0; quiet < 2 && frames < 50; frames++) {
    const before = state();
    await vi.dynamicImportSettled();
    await vi.advanceTimersByTimeAsync(FRAME_MS);
    quiet = state() === before ? quiet + 1 : 0;
  }
  observer.disconnect();
}

export async function wait(ms: number): Promise<void> {
  await settle();
  await vi.advanceTimersByTimeAsync(ms);
  await settle();
}

/** Ends the page's life. What it stored on the device stays. */
export async function closePage(): Promise<void> {
  await act(() => render(null, document.body));
  await settle();
  const now = Date.now();
  // This also turns the clock back.
  vi.clearAllTimers();
  vi.setSystemTime(now);
  for (const target of [window, document]) {
    const { calls } = vi.mocked(target.addEventListener).mock;
    for (const [type, listener, options] of calls.splice(0)) {
      target.removeEventListener(type, listener, options);
    }
  }
  vi.resetModules();
}

/** Loads an address afresh, as if it were typed in. */
export async function open(address: string): Promise<void> {
  if (document.body.firstChild) await closePage();
  history.replaceState(null, "", address);
  await import("../../../../frontend/src/main");
  await settle();
}

export async function reload(): Promise<void> {
  dispatchEvent(new Event("pagehide"));
  await setHidden(true);
  await closePage();
  await setHidden(false);
  await open(address());
}

export function address(): string {
  return location.pathname + location.search;
}

/** Puts a value on the device, for the next page that is opened. */
export function store(key: string, value: unknown): void {
  localStorage.setItem(`yukon.${key}`, JSON.stringify(value));
}

export function setPreferences(preferences: Schemas["Preferences"]): void {
  store("preferences", { seen_intro: true, animation: "off", sound: false, ...preferences });
}

export async function setOnline(isOnline: boolean): Promise<void> {
  vi.spyOn(navigator, "onLine", "get").mockReturnValue(isOnline);
  dispatchEvent(new Event(isOnline ? "online" : "offline"));
  await settle();
}

export async function setHidden(isHidden: boolean): Promise<void> {
  vi.spyOn(document, "hidden", "get").mockReturnValue(isHidden);
  document.dispatchEvent(new Event("visibilitychange"));
  await settle();
}

/** An open dialog makes the rest of the page inert. */
function inReach() {
  const dialog = document.querySelector<HTMLElement>("dialog[open]");
  return dialog ? within(dialog) : screen;
}

/** The last element with a role and a name: a page's own comes after the header's. */
export function get(role: string, name?: Name): HTMLElement {
  return inReach().getAllByRole(role, { name }).at(-1) as HTMLElement;
}

export function all(role: string, name?: Name): HTMLElement[] {
  return screen.queryAllByRole(role, { name });
}

export function select(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

/** With each run of white space, unbreakable or not, as one space. */
export function textOf(element: Element): string {
  return (element.textContent ?? "").replace(/\s+/g, " ").trim();
}

/** All its words, but for what was lately said to screen readers. */
export function pageText(): string {
  const said = select("[role=log]").map(textOf).join();
  return textOf(document.body).replace(said, "");
}

export function see(words: Name): void {
  expect(pageText()).toMatch(words);
}

export function seeNo(words: Name): void {
  expect(pageText()).not.toMatch(words);
}

export async function click(element: HTMLElement): Promise<void> {
  expect(element).toBeEnabled();
  element.focus();
  await act(() => element.click());
  await settle();
}

export async function press(...buttons: Name[]): Promise<void> {
  for (const name of buttons) await click(get("button", name));
}

export const follow = (link: Name) => click(get("link", link));
export const toggle = (name: Name) => click(get("switch", name));
export const pick = (radio: Name) => click(get("radio", radio));

export async function choose(menu: Name, label: string): Promise<void> {
  const element = get("combobox", menu) as HTMLSelectElement;
  element.value = within(element).getByRole<HTMLOptionElement>("option", { name: label }).value;
  await act(() => void element.dispatchEvent(new Event("change", { bubbles: true })));
  await settle();
}

export function field(name: string): HTMLInputElement {
  return select(`input[name=${name}]`).at(-1) as HTMLInputElement;
}

export async function fill(input: HTMLElement, value: string): Promise<void> {
  fireEvent.input(input, { target: { value } });
  await settle();
}

/** Fills in fields by their names, and presses a button. */
export async function submit(button: Name, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) await fill(field(name), value);
  await press(button);
}

export async function type(...keys: (string | KeyboardEventInit)[]): Promise<void> {
  for (const key of keys) {
    fireEvent.keyDown(document.activeElement as Element, typeof key === "string" ? { key } : key);
    await settle();
  }
}

/** The lines that a button copies. */
export async function sharedBy(button: Name): Promise<string[]> {
  await press(button);
  see("Copied");
  return (await navigator.clipboard.readText()).split("\n");
}
