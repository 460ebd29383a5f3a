import { expect, test, vi } from "vitest";
import { ApiError } from "../../../frontend/src/api/client";
import { expire, onRefresh, refresh } from "../../../frontend/src/api/refresh";
import { keepLoaded } from "../../../frontend/src/api/useQuery";

/** A loader whose requests the test answers, in any order. */
function loading() {
  const shown: { data?: string; error?: unknown }[] = [];
  let answer: (outcome: string | Error) => void = () => {};
  const load = () =>
    new Promise<string>((resolve, reject) => {
      answer = (outcome) => (outcome instanceof Error ? reject(outcome) : resolve(outcome));
    });
  const loader = keepLoaded(load, (result) => shown.push(result));
  function ask() {
    const done = loader.run();
    const answerThis = answer;
    return (outcome: string | Error) => {
      answerThis(outcome);
      return done;
    };
  }
  return { ask, shown, stop: loader.stop };
}

test.each([
  [0, "old"],
  [429, "old"],
  [503, "old"],
  [401, undefined],
  [404, undefined],
])("after a refresh that fails with %i the data is %s", async (status, data) => {
  const { ask, shown } = loading();
  const error = new ApiError(status, "code", "detail");
  await ask()("old");
  await ask()(error);
  expect(shown.at(-1)).toEqual({ data, error });
});

test("data from another day or login does not outlast a failure", async () => {
  const { ask, shown } = loading();
  await ask()("yesterday");
  expire();
  await ask()(new ApiError(0, "offline", ""));
  expect(shown.at(-1)?.data).toBeUndefined();
});

test("a slow reply is shown unless a later one is, or the page has gone", async () => {
  const { ask, shown, stop } = loading();
  const [first, second, third, fourth] = [ask(), ask(), ask(), ask()];
  await first("1");
  await third("3");
  await second("2");
  stop();
  await fourth("4");
  expect(shown.map(({ data }) => data)).toEqual(["1", "3"]);
});

test("changes that are announced during a load cause one more, after it", async () => {
  vi.stubGlobal("document", { hidden: false });
  const load = vi.fn(async () => "data");
  const loader = keepLoaded(load, () => {});
  const first = loader.run();
  loader.runNext();
  loader.runNext();
  expect(load).toHaveBeenCalledTimes(1);
  await first;
  await new Promise((resolve) => setTimeout(resolve));
  expect(load).toHaveBeenCalledTimes(2);
  vi.unstubAllGlobals();
});

test("a topic refreshes only its followers", () => {
  const calls: string[] = [];
  const stops = [
    onRefresh(() => calls.push("league"), ["league:1"]),
    onRefresh(() => calls.push("plain")),
  ];
  refresh("league:2");
  refresh("league:1");
  refresh();
  for (const stop of stops) stop();
  refresh();
  expect(calls).toEqual(["league", "league", "plain"]);
});
