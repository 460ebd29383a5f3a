import { useEffect, useState } from "preact/hooks";

export interface Query<Data> {
  /** The latest data. It stays while newer data loads, and when a refresh fails. */
  data?: Data;
  error?: unknown;
  reload: () => void;
}

/**
 * Loads data, and again when `inputs` change. With `refreshMs`, it also loads again at that pace
 * while the page is in view.
 */
export function useQuery<Data>(
  load: () => Promise<Data>,
  inputs: readonly unknown[],
  refreshMs?: number,
): Query<Data> {
  const [result, setResult] = useState<{ data?: Data; error?: unknown }>({});
  const [reloads, setReloads] = useState(0);

  useEffect(() => {
    let latest = 0;
    const run = async (isRefresh: boolean) => {
      const turn = ++latest;
      try {
        const data = await load();
        if (turn === latest) setResult({ data });
      } catch (error) {
        if (turn === latest)
          setResult((old) => ({ data: isRefresh ? old.data : undefined, error }));
      }
    };
    const refresh = () => refreshMs && !document.hidden && run(true);
    run(false);
    const timer = refreshMs && setInterval(refresh, refreshMs);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      latest++;
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [...inputs, reloads, refreshMs]);

  const reload = () => {
    setResult(({ data }) => ({ data }));
    setReloads((count) => count + 1);
  };
  return { ...result, reload };
}
