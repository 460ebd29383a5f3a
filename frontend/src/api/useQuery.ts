import { useEffect, useMemo, useState } from "preact/hooks";
import { ApiError, isTemporary } from "./client";
import { follow } from "./live";
import { expiryCount, onRefresh } from "./refresh";

export interface Query<Data> {
  /** The latest data. It stays while newer data loads, and through a passing failure. */
  data?: Data;
  error?: unknown;
  reload: () => void;
}

interface Freshness {
  /** How often to load again while the page is in view. */
  everyMs?: number;
  /** Loads again at each `refresh` of one of these. One such as `league:ID` is followed live. */
  topics?: readonly string[];
  /** For a `load` that changes something, or whose data must hold still: it succeeds only once. */
  once?: boolean;
}

type Result<Data> = Omit<Query<Data>, "reload">;

/** The last data that loaded, to show through a passing failure. */
type Memory<Data> = { kept?: { data: Data; expiries: number } };

const isLive = (topic: string) => topic.includes(":");

/** Loads data, again when `inputs` change, and again whenever it may have gone stale. */
export function useQuery<Data>(
  load: () => Promise<Data>,
  inputs: readonly unknown[],
  { everyMs = 60_000, topics = [], once = false }: Freshness = {},
): Query<Data> {
  const [result, setResult] = useState<Result<Data>>({});
  const [reloads, setReloads] = useState(0);
  const memory = useMemo((): Memory<Data> => ({}), inputs);

  useEffect(() => {
    if (once) return loadOnce(load, setResult, memory);
    const loader = keepLoaded(load, setResult, memory);
    loader.run();
    // A page that comes back into view refreshes everything.
    const runInView = () => document.hidden || loader.run();
    const timer = setInterval(runInView, everyMs);
    const stopListening = onRefresh(runInView, topics);
    const unfollows = topics.filter(isLive).map((topic) => follow(topic, loader.runNext));
    return () => {
      loader.stop();
      clearInterval(timer);
      stopListening();
      for (const unfollow of unfollows) unfollow();
    };
  }, [...inputs, reloads, everyMs, once, String(topics)]);

  const reload = () => {
    setResult(({ data }) => ({ data }));
    setReloads((count) => count + 1);
  };
  return { ...result, reload };
}

/** A load that found the site out of reach is tried at each refresh, until it succeeds. */
function loadOnce<Data>(
  load: () => Promise<Data>,
  show: (result: Result<Data>) => void,
  memory: Memory<Data>,
) {
  let wasCutOff = false;
  let isDue = false;
  const note = (result: Result<Data>) => {
    wasCutOff ||= result.error instanceof ApiError && isTemporary(result.error);
    isDue = wasCutOff && Boolean(result.error);
    show(result);
  };
  const loader = keepLoaded(load, note, memory);
  const stopListening = onRefresh(() => {
    if (isDue) loader.run();
    isDue = false;
  });
  loader.run();
  return () => {
    loader.stop();
    stopListening();
  };
}

/** Shows the outcome of each `run`, unless that of a later one is already shown. */
export function keepLoaded<Data>(
  load: () => Promise<Data>,
  show: (result: Result<Data>) => void,
  memory: Memory<Data> = {},
) {
  let started = 0;
  let shown = 0;
  let isDue = false;

  async function run(): Promise<void> {
    isDue = false;
    const turn = ++started;
    const expiries = expiryCount();
    try {
      const data = await load();
      if (turn < shown) return;
      memory.kept = { data, expiries };
      show({ data });
    } catch (error) {
      if (turn < shown) return;
      if (!isTemporary(error) || memory.kept?.expiries !== expiryCount()) memory.kept = undefined;
      show({ data: memory.kept?.data, error });
    }
    shown = turn;
    if (isDue) runNext();
  }

  /** Waits for a load that is on its way, since more would only slow a busy site. */
  function runNext(): void {
    isDue = started > shown;
    if (!isDue && !document.hidden) void run();
  }

  const stop = () => {
    shown = Number.POSITIVE_INFINITY;
  };
  return { run, runNext, stop };
}

/** Code that the first move does not need. It is fetched once it is `wanted`. */
export function useModule<Module>(load: () => Promise<Module>, wanted = true): Module | undefined {
  const { data } = useQuery(async () => (wanted ? load() : undefined), [wanted]);
  return wanted ? data : undefined;
}
