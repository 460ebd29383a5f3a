import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { clockOf } from "../../../frontend/src/game/state";
import { serverGame } from "../games";

beforeEach(() => vi.useFakeTimers({ now: 60_000 }));
afterEach(() => vi.useRealTimers());

const move = (second: number) => ({ text: "TS-1", at: second * 1000, stopsClock: false });
const stop = (second: number) => ({ text: "pause", at: second * 1000, stopsClock: true });

// The server said 0:05 at second 10, and it is second 60.
test.each([
  ["runs on with nothing to send", {}, [], 55, true],
  ["runs on past an unsent move", {}, [move(28)], 55, true],
  ["stops at an unsent pause or win", {}, [move(20), stop(30)], 25, false],
  ["leaves out an unsent pause", {}, [stop(20), move(50)], 25, true],
  ["counts from an unsent resume", { paused: true }, [move(20), stop(50)], 35, false],
  ["counts from a resume made before the reply", { paused: true }, [move(9)], 56, true],
  ["stands still once the game is over", { status: "won" }, [], 5, false],
  ["of a daily runs until its win arrives", { timed: true }, [stop(30)], 55, true],
])("the clock %s", (_, fields, actions, seconds, running) => {
  const game = serverGame({ elapsed_ms: 5000, ...fields });
  const clock = clockOf({ game, receivedAt: 10_000, actions });
  expect(clock).toEqual({ elapsedMs: seconds * 1000, running });
});
