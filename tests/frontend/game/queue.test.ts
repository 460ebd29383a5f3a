import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SendQueue } from "../../../frontend/src/game/queue";
import { serverGame } from "../games";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A queue whose requests wait until the test answers them. */
function openQueue(actions: string[] = []) {
  const requests = [];
  const complaints: string[] = [];
  const courier = ({ version }, sent) =>
    new Promise((resolve) => requests.push({ version, sent, resolve }));
  const queue = new SendQueue({ game: serverGame(), actions }, courier, (detail) =>
    complaints.push(detail),
  );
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
    ledger: () => [queue.ledger.value.game.version, ...queue.ledger.value.actions],
  };
}

test("actions taken while a request is out go together in the next", async () => {
  const { queue, accept, sent, ledger } = openQueue();
  for (const action of ["a", "b", "c"]) queue.push(action, false);
  await accept(0, 1);
  expect(ledger()).toEqual([1, "b", "c"]);
  await accept(1, 3);
  expect(sent()).toEqual(["0: a", "1: b c"]);
  expect(ledger()).toEqual([3]);
});

test.each([
  ["in order", [0, 1], [1, 2]],
  ["in reverse", [1, 0], [2, 1]],
  ["in order, the first having been served last", [0, 1], [2, 2]],
])("an urgent action leaves at once, and replies may come %s", async (_, order, versions) => {
  const { queue, accept, sent, ledger, complaints } = openQueue();
  queue.push("a", false);
  queue.push("b", true);
  await accept(order[0], versions[0]);
  await accept(order[1], versions[1]);
  expect(sent()).toEqual(["0: a", "0: a b"]);
  expect(ledger()).toEqual([2]);
  expect(complaints).toEqual([]);
});

test("a failed request is sent again, with what was added meanwhile", async () => {
  const { queue, answer, accept, sent } = openQueue();
  queue.push("a", false);
  await answer(0, { outcome: "failed", trouble: "offline" });
  queue.push("b", false);
  expect(queue.trouble.value).toBe("offline");
  await vi.runOnlyPendingTimersAsync();
  await accept(1, 2);
  expect(sent()).toEqual(["0: a", "0: a b"]);
  expect(queue.trouble.value).toBeNull();
});

test("a retry waits as long as the server asks", async () => {
  const { queue, answer, sent } = openQueue();
  queue.push("a", false);
  await answer(0, { outcome: "failed", trouble: "server", retryAfterMs: 3000 });
  await vi.advanceTimersByTimeAsync(2999);
  expect(sent()).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(751);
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
  const { queue, answer, sent, ledger, complaints } = openQueue();
  queue.push("a", false);
  queue.push("b", false);
  await answer(0, { ...delivery, game: serverGame({ version: 5 }) });
  expect(ledger()).toEqual([5]);
  expect(sent()).toHaveLength(1);
  expect(complaints).toHaveLength(1);
});

test("a fetched game never replaces unsent actions or a newer game", async () => {
  const { queue, accept, ledger } = openQueue();
  queue.push("a", false);
  queue.adopt(serverGame({ version: 4 }));
  expect(ledger()).toEqual([0, "a"]);
  await accept(0, 1);
  queue.adopt(serverGame({ version: 0 }));
  expect(ledger()).toEqual([1]);
});
