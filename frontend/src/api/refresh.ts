/** Tells whatever shows the server's data when to ask for it again. */

type Listener = { topics: readonly string[]; reload: () => void };

const listeners = new Set<Listener>();
let expiries = 0;

/** Calls `reload` on a refresh of everything, or of one of `topics`. Returns how to stop. */
export function onRefresh(reload: () => void, topics: readonly string[] = []): () => void {
  const listener = { topics, reload };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Loads again whatever follows `topic` or, without one, everything. */
export function refresh(topic?: string): void {
  for (const { topics, reload } of [...listeners]) {
    if (topic === undefined || topics.includes(topic)) reload();
  }
}

/** For a new day or login: reloads everything, and earlier data is not shown if that fails. */
export function expire(): void {
  expiries++;
  refresh();
}

/** Changes with each `expire`. */
export function expiryCount(): number {
  return expiries;
}
