import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Clock } from "../../../frontend/src/game/session";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function clockAt(elapsedMs: number, running = true): Clock {
  const clock = new Clock();
  clock.set(elapsedMs, running);
  return clock;
}

test("the clock runs on from the server's time, whatever the device's date does", () => {
  const clock = clockAt(5000);
  vi.setSystemTime(Date.now() + 86_400_000);
  vi.advanceTimersByTime(2000);
  expect(clock.elapsedMs).toBe(7000);
});

test("a stopped clock stands still", () => {
  const clock = clockAt(5000, false);
  vi.advanceTimersByTime(2000);
  expect(clock.elapsedMs).toBe(5000);
});

test.each([
  ["does not step back for a slow reply", 4700, true, 5000],
  ["catches up after the device slept", 65_000, true, 65_000],
  ["takes the server's final time exactly", 4700, false, 4700],
])("the clock %s", (_, serverMs, running, shown) => {
  const clock = clockAt(5000);
  clock.sync(serverMs, running);
  expect(clock.elapsedMs).toBe(shown);
});
