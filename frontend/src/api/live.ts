/** Lets any part of the page follow a topic on the server. They all share one stream. */

import { useEffect, useRef } from "preact/hooks";
import type { Listener } from "./stream";

/** Calls `listener` at each change of `topic`. Returns how to stop. */
export function follow(topic: string, listener: Listener): () => void {
  // Most games follow nothing, so the table does not wait for this code.
  const started = import("./stream").then(
    (stream) => stream.listen(topic, listener),
    () => undefined,
  );
  return () => void started.then((stop) => stop?.());
}

/** Gives `listener` each event's data. Without data, events may have been missed: load again. */
export function useLive<Data = Record<string, unknown>>(
  topic: string | null | undefined,
  listener: (data?: Data) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    if (topic) return follow(topic, (data) => latest.current(data as Data | undefined));
  }, [topic]);
}
