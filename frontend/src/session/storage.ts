/** Local storage, which a browser may block or have filled: then a value holds for this visit. */

import { signal } from "@preact/signals";

const PREFIX = "yukon.";

let hasAskedToKeep = false;

function guarded<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(key: string): unknown {
  return guarded((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null")) ?? null;
}

export function remember(key: string, value: unknown): void {
  guarded((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)));
}

export function forget(key: string): void {
  guarded((storage) => storage.removeItem(PREFIX + key));
}

export function keysStartingWith(start: string): string[] {
  const keys = guarded(Object.keys) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));
}

/**
 * Asks the browser not to clear what the site has stored when it is short of space. Firefox asks
 * the player in turn, so this is only for a device that has something to lose.
 */
export function keepStorage(): void {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  // Absent on plain HTTP.
  navigator.storage?.persist().catch(() => {});
}

/** Calls `check` whenever another tab may have changed a key. Returns how to stop. */
export function watch(key: string, check: () => void): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  guarded(() => {
    addEventListener("storage", (event) => event.key === PREFIX + key && check(), options);
    // A page that Back restores has missed those events.
    addEventListener("pageshow", check, options);
  });
  return () => listening.abort();
}

/** A value that every tab shares. Reading `value` subscribes to it, as with a signal. */
export function stored<Value>(key: string, parse: (found: unknown) => Value) {
  let seen = JSON.stringify(recall(key));
  const current = signal(parse(recall(key)));
  const follow = () => {
    const found = recall(key);
    if (JSON.stringify(found) === seen) return;
    seen = JSON.stringify(found);
    current.value = parse(found);
  };
  watch(key, follow);
  return {
    get value(): Value {
      return current.value;
    },
    /** `change` is given the latest value, even if this tab has not yet been told of it. */
    update(change: (latest: Value) => Value): void {
      follow();
      const value = change(current.peek());
      remember(key, value);
      seen = JSON.stringify(recall(key));
      current.value = value;
    },
  };
}
