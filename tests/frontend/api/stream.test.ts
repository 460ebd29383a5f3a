import { afterEach, beforeEach, expect, test, vi } from "vitest";

interface Call {
  topics: string | null;
  signal: AbortSignal;
  write: (text: string) => void;
  close: () => void;
}

let calls: Call[];
let refused: string | undefined;
let channels: Channel[];
let page: EventTarget & { hidden: boolean };

class Channel {
  onmessage?: (event: { data: unknown }) => void;

  constructor() {
    channels.push(this);
  }

  postMessage(data: unknown) {
    for (const other of channels) if (other !== this) setTimeout(() => other.onmessage?.({ data }));
  }
}

function answer(address: string, { signal }: { signal: AbortSignal }): Promise<Response> {
  const topics = new URL(address, "http://site").searchParams.get("topics");
  if (refused && topics?.includes(refused)) {
    return Promise.resolve(new Response(JSON.stringify({ topic: refused }), { status: 404 }));
  }
  const body = new ReadableStream({
    start(stream) {
      signal.addEventListener("abort", () => stream.error(signal.reason));
      const write = (text: string) => stream.enqueue(new TextEncoder().encode(text));
      calls.push({ topics, signal, write, close: () => stream.close() });
    },
  });
  return Promise.resolve(new Response(body));
}

async function listening(...topics: string[]) {
  const { listen } = await import("../../../frontend/src/api/stream");
  const heard: [string, unknown][] = [];
  for (const topic of topics) listen(topic, (data) => heard.push([topic, data]));
  await vi.advanceTimersByTimeAsync(1);
  return heard;
}

async function write(text: string) {
  calls.at(-1)?.write(text);
  await vi.advanceTimersByTimeAsync(1);
}

beforeEach(() => {
  calls = [];
  channels = [];
  refused = undefined;
  page = Object.assign(new EventTarget(), { hidden: false });
  vi.resetModules();
  vi.useFakeTimers();
  vi.stubGlobal("document", page);
  vi.stubGlobal("navigator", { onLine: true });
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("BroadcastChannel", Channel);
  vi.stubGlobal("fetch", answer);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("one stream serves every topic, and an event may come in pieces", async () => {
  const heard = await listening("race:A", "league:1");
  await write(": open\n\n");
  heard.length = 0;
  await write('data: {"topic": "race:A", "da');
  await write('ta": {"far": 7}}\n\n');
  expect(calls.map(({ topics }) => topics)).toEqual(["league:1,race:A"]);
  expect(heard).toEqual([["race:A", { far: 7 }]]);
});

test("a stream that ends is opened again, and its listeners catch up", async () => {
  const heard = await listening("league:1");
  await write(": open\n\n");
  calls[0]?.close();
  await vi.advanceTimersByTimeAsync(1000);
  heard.length = 0;
  await write(": open\n\n");
  await vi.advanceTimersByTimeAsync(30_000);
  expect([calls.length, heard]).toEqual([2, [["league:1", undefined]]]);
});

test("behind a proxy that buffers, listeners ask every two seconds", async () => {
  const heard = await listening("league:1");
  await vi.advanceTimersByTimeAsync(23_500);
  expect(heard).toHaveLength(10);
});

test("a hidden page lets go, and takes the stream up again in view", async () => {
  await listening("league:1");
  for (const hidden of [true, false]) {
    page.hidden = hidden;
    page.dispatchEvent(new Event("visibilitychange"));
  }
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, false]);
});

test("a refused topic is loaded again, and the others stay live", async () => {
  refused = "league:1";
  const heard = await listening("race:A", "league:1");
  await vi.waitFor(() => expect(calls.map(({ topics }) => topics)).toEqual(["race:A"]));
  expect(heard).toEqual([["league:1", undefined]]);
});

test("of many tabs in view the latest three have a stream, and the others ask", async () => {
  const streams = () => calls.filter(({ signal }) => !signal.aborted).map(({ topics }) => topics);
  const tabs = [];
  for (const number of [1, 2, 3, 4, 5, 6]) {
    vi.resetModules();
    tabs.push(await listening(`league:${number}`));
    await write(": open\n\n");
  }
  expect(streams()).toEqual(["league:4", "league:5", "league:6"]);
  for (const heard of tabs) heard.length = 0;
  await vi.advanceTimersByTimeAsync(4100);
  expect(tabs.map((heard) => heard.length)).toEqual([2, 2, 2, 0, 0, 0]);

  vi.resetModules();
  const stop = (await import("../../../frontend/src/api/stream")).listen("league:7", () => {});
  await vi.advanceTimersByTimeAsync(10);
  expect(streams()).toEqual(["league:5", "league:6", "league:7"]);
  stop();
  await vi.advanceTimersByTimeAsync(10);
  expect(streams()).toEqual(["league:5", "league:6", "league:4"]);
});
