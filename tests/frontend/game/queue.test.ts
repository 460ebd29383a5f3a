import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SendQueue } from "../../../frontend/src/game/queue";
import { type LocalGame, localGameOf } from "../../../frontend/src/game/state";
import { serverGame } from "../games";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const taken = (text: string) => ({ text, at: Date.now(), stopsClock: false });

function emptyStore() {
  let text = "null";
  return {
    read: () => JSON.parse(text) ?? undefined,
    write: (local: LocalGame) => {
      text = JSON.stringify(local);
    },
  };
}

/** A queue whose requests wait until the test answers them. */
function openQueue(actions: string[] = [], store = emptyStore()) {
  const requests = [];
  const complaints: string[] = [];
  const deliver = ({ version }, sent) =>
    new Promise((resolve) => requests.push({ version, sent: texts(sent), resolve }));
  const texts = (actions) => actions.map(({ text }) => text);
  const local = localGameOf(serverGame(), actions.map(taken));
  const queue = new SendQueue(local, deliver, store, (detail) => complaints.push(detail));
  const answer = (request: number, delivery: object) => {
    requests[request].resolve(delivery);
    return vi.advanceTimersByTimeAsync(0);
  };
  return {
    queue,
    complaints,
    answer,
    accept: (request: number, version: number) =>
      answer(request, { outcome: "accepted", game: serverGame({ version }) }),
    sent: () => requests.map(({ version, sent }) => `${version}: ${sent.join(" ")}`),
    local: () => [queue.local.value.game.version, ...texts(queue.local.value.actions)],
  };
}

test("actions taken while a request is out wait, and go together in the next", async () => {
  const { queue, accept, sent, local } = openQueue();
  for (const action of ["a", "b", "c"]) queue.push(taken(action), action === "a");
  await accept(0, 1);
  expect([local(), sent()]).toEqual([[1, "b", "c"], ["0: a"]]);
  await vi.advanceTimersByTimeAsync(4500);
  await accept(1, 3);
  expect(sent()).toEqual(["0: a", "1: b c"]);
  expect(local()).toEqual([3]);
});

test.each([
  ["in order", [0, 1], [1, 2]],
  ["in reverse", [1, 0], [2, 1]],
  ["in order, the first having been served last", [0, 1], [2, 2]],
])("an urgent action leaves at once, and replies may come %s", async (_, order, versions) => {
  const { queue, accept, sent, local, complaints } = openQueue();
  queue.push(taken("a"), true);
  queue.push(taken("b"), true);
  await accept(order[0], versions[0]);
  await accept(order[1], versions[1]);
  expect(sent()).toEqual(["0: a", "0: a b"]);
  expect(local()).toEqual([2]);
  expect(complaints).toEqual([]);
});

test("a failed request is sent again, with what was added meanwhile", async () => {
  const { queue, answer, accept, sent } = openQueue();
  queue.push(taken("a"), true);
  await answer(0, { outcome: "failed", failure: "down" });
  queue.push(taken("b"), false);
  expect(queue.failure.value).toBe("down");
  await vi.runOnlyPendingTimersAsync();
  await accept(1, 2);
  expect(sent()).toEqual(["0: a", "0: a b"]);
  expect(queue.failure.value).toBeNull();
});

test("a retry waits as long as the server asks", async () => {
  const { queue, answer, sent } = openQueue();
  queue.push(taken("a"), true);
  await answer(0, { outcome: "failed", failure: "busy", retryAfterMs: 30_000 });
  await vi.advanceTimersByTimeAsync(29_999);
  expect(sent()).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(7501);
  expect(sent()).toHaveLength(2);
});

test("a long backlog goes in requests that the server will take", async () => {
  const { queue, accept, sent } = openQueue(Array(201).fill("a"));
  queue.send();
  await accept(0, 200);
  expect(sent()[1]).toBe("200: a");
});

test.each([
  ["refuses", { outcome: "refused", detail: "No." }],
  ["has gone further in another tab", { outcome: "accepted" }],
])("when the server %s, its game replaces what was unsent", async (_, delivery) => {
  const { queue, answer, sent, local, complaints } = openQueue();
  queue.push(taken("a"), true);
  queue.push(taken("b"), false);
  await answer(0, { ...delivery, game: serverGame({ version: 5 }) });
  await answer(1, { ...delivery, game: serverGame({ version: 5 }) });
  expect(local()).toEqual([5]);
  expect(sent()).toEqual(["0: a", "0: a b"]);
  expect(complaints).toHaveLength(1);
});

test("a fetched game never replaces unsent actions or a newer game", async () => {
  const { queue, accept, local } = openQueue();
  queue.push(taken("a"), true);
  queue.adopt(serverGame({ version: 4 }));
  expect(local()).toEqual([0, "a"]);
  await accept(0, 1);
  queue.adopt(serverGame({ version: 0 }));
  expect(local()).toEqual([1]);
});

function twoTabs() {
  const store = emptyStore();
  return [openQueue([], store), openQueue([], store)];
}

test("a second tab adds to the first one's unsent actions, and the first follows", () => {
  const [first, second] = twoTabs();
  first.queue.push(taken("a"), true);
  second.queue.follow();
  second.queue.push(taken("pause"), true);
  first.queue.follow();
  expect(first.local()).toEqual([0, "a", "pause"]);
  expect(second.sent()).toEqual(["0: a pause"]);
});

test("a tab leaves another's waiting actions to it", async () => {
  const [first, second] = twoTabs();
  first.queue.push(taken("a"), false);
  second.queue.follow();
  await vi.advanceTimersByTimeAsync(5000);
  expect([first.sent(), second.sent()]).toEqual([["0: a"], []]);
});

test("a device's clock that is put back does not hold actions for longer", async () => {
  const { queue, sent } = openQueue();
  queue.push(taken("a"), false);
  vi.setSystemTime(Date.now() - 3_600_000);
  queue.push(taken("b"), false);
  await vi.advanceTimersByTimeAsync(4500);
  expect(sent()).toEqual(["0: a b"]);
});

test("a flush sends only if an action has not left yet", () => {
  const { queue, sent } = openQueue();
  queue.push(taken("a"), true);
  queue.flush();
  queue.push(taken("b"), false);
  queue.flush();
  queue.flush();
  expect(sent()).toEqual(["0: a", "0: a b"]);
});

test("a tab sends another's actions only if they stay unsent", async () => {
  const [first, second] = twoTabs();
  first.queue.push(taken("a"), true);
  second.queue.follow();
  await first.accept(0, 1);
  second.queue.follow();
  await vi.runOnlyPendingTimersAsync();
  expect(second.sent()).toEqual([]);

  first.queue.push(taken("b"), false);
  first.queue.close();
  second.queue.follow();
  await vi.runOnlyPendingTimersAsync();
  expect(second.sent()).toEqual(["1: b"]);
});

test("a reply that holds the other tab's later action loses nothing", async () => {
  const [first, second] = twoTabs();
  first.queue.push(taken("a"), true);
  second.queue.follow();
  for (const action of ["b", "c"]) second.queue.push(taken(action), false);
  await first.accept(0, 2);
  expect(first.local()).toEqual([0, "a", "b", "c"]);
  await first.accept(1, 3);
  expect([first.local(), first.complaints]).toEqual([[3], []]);
});

test("a stored local that is behind never takes an action away", () => {
  const store = emptyStore();
  const { queue, local } = openQueue(["a", "b"], store);
  store.write(localGameOf(serverGame({ version: 1 })));
  queue.follow();
  expect(local()).toEqual([0, "a", "b"]);
});
