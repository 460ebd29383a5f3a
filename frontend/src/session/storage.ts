/** Local storage, which a browser may block or have filled: then nothing is remembered. */

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`yukon.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`yukon.${key}`, JSON.stringify(value));
  } catch {
    // The value still holds for this visit.
  }
}
