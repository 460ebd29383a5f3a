/** The page's one event stream. While it has none, listeners are told to ask every few seconds. */

import { connection } from "./connection";

export type Listener = (data?: unknown) => void;

const MAX_TOPICS = 30;
const ASK_MS = 2000;
/** A proxy that buffers never lets the stream's first bytes through. */
const OPENING_MS = 3000;
/** The server writes at least every 15 s. */
const SILENCE_MS = 35_000;
const LONGEST_WAIT_MS = 30_000;

/** Over HTTP/1.1 a browser has six connections to a site, for all its tabs' streams and requests. */
const MOST_STREAMS = 3;

const followers = new Set<{ topic: string; listener: Listener }>();
let current: { key: string; stop: AbortController } | undefined;
let asking: ReturnType<typeof setInterval> | undefined;

/** Tabs tell each other when they want a stream. Web Locks would do, but not on plain HTTP. */
const otherTabs = new BroadcastChannel("yukon.streams");
const thisTab = Math.random();
/** The tabs that have wanted a stream since this one last did. They come first. */
const laterTabs = new Set<number>();
let wantedKey = "";

otherTabs.onmessage = ({ data: { tab, wants } }) => {
  if (wants) laterTabs.add(tab);
  else laterTabs.delete(tab);
  update();
};

export function listen(topic: string, listener: Listener): () => void {
  const follower = { topic, listener };
  followers.add(follower);
  // Later, so that a page that swaps one follower for another keeps its stream.
  setTimeout(update);
  return () => {
    followers.delete(follower);
    setTimeout(update);
  };
}

function update(): void {
  const isWanted = !document.hidden && navigator.onLine;
  const wanted = new Set(isWanted ? [...followers].map(({ topic }) => topic) : []);
  const topics = [...wanted].slice(-MAX_TOPICS).sort();
  if (String(topics) !== wantedKey) {
    wantedKey = String(topics);
    laterTabs.clear();
    otherTabs.postMessage({ tab: thisTab, wants: topics.length > 0 });
  }
  const mustAsk = topics.length > 0 && laterTabs.size >= MOST_STREAMS;
  const key = `${mustAsk} ${topics}`;
  if (key === current?.key) return;
  current?.stop.abort();
  stopAsking();
  current = { key, stop: new AbortController() };
  if (mustAsk) startAsking();
  else void keepOpen(topics, current.stop.signal);
}

document.addEventListener("visibilitychange", update);
addEventListener("online", update);
addEventListener("offline", update);

function tell(topic?: string, data?: unknown): void {
  for (const follower of [...followers]) {
    if (topic === undefined || topic === follower.topic) follower.listener(data);
  }
}

function startAsking(): void {
  // When the site is down or slow, more requests would not help.
  asking ??= setInterval(() => connection.value === "fine" && tell(), ASK_MS);
}

function stopAsking(): void {
  clearInterval(asking);
  asking = undefined;
}

async function keepOpen(topics: string[], stopped: AbortSignal): Promise<void> {
  let allowed = topics;
  let failures = 0;
  while (allowed.length && !stopped.aborted) {
    const began = Date.now();
    const refused = await read(allowed, stopped).catch(() => undefined);
    if (stopped.aborted) return;
    if (refused && allowed.includes(refused)) {
      // Its own route will say why.
      tell(refused);
      allowed = allowed.filter((topic) => topic !== refused);
      continue;
    }
    startAsking();
    failures = Date.now() - began > 2 * OPENING_MS ? 0 : failures + 1;
    // The jitter keeps every page from returning at once after a restart.
    const wait = Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (1 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Passes on events until the stream ends. Gives the topic that the server refused, if any. */
async function read(topics: string[], stopped: AbortSignal): Promise<string | undefined> {
  const request = new AbortController();
  const abort = () => request.abort();
  stopped.addEventListener("abort", abort);
  let patience = setTimeout(abort, OPENING_MS);
  try {
    const query = new URLSearchParams({ topics: String(topics) });
    const response = await fetch(`/api/v1/live?${query}`, { signal: request.signal });
    if (!response.ok || !response.body) return (await response.json()).topic;
    let isOpen = false;
    for await (const line of linesOf(response.body)) {
      clearTimeout(patience);
      patience = setTimeout(abort, SILENCE_MS);
      if (!isOpen) {
        isOpen = true;
        stopAsking();
        // Whatever changed before now sent no event to this stream.
        tell();
      }
      if (line.startsWith("data:")) {
        const { topic, data } = JSON.parse(line.slice("data:".length));
        tell(topic, data);
      }
    }
    return undefined;
  } finally {
    clearTimeout(patience);
    stopped.removeEventListener("abort", abort);
    abort();
  }
}

/** EventSource would hide a refusal's cause and the heartbeats, so the stream is read here. */
async function* linesOf(body: NonNullable<Response["body"]>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
