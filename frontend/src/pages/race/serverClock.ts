import { useEffect, useState } from "preact/hooks";

/** A reading further off than this means that the device's clock was changed. */
const LONGEST_DELAY_MS = 3000;

let aheadMs: number | undefined;

/** Every reading arrives late, so the one that puts the server furthest ahead is the best. */
export function noteServerTime(now: string): void {
  const reading = Date.parse(now) - Date.now();
  if (aheadMs === undefined || reading > aheadMs || reading < aheadMs - LONGEST_DELAY_MS) {
    aheadMs = reading;
  }
}

export function msUntil(moment: string): number {
  return Date.parse(moment) - Date.now() - (aheadMs ?? 0);
}

/** Whole seconds until a moment on the server's clock, drawn again at each. Negative after it. */
export function useSecondsUntil(moment: string | null): number {
  const [, setTicks] = useState(0);
  const ms = moment ? msUntil(moment) : 0;
  useEffect(() => {
    if (!moment) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), ((ms % 1000) + 1000) % 1000);
    return () => clearTimeout(timer);
  });
  return Math.ceil(ms / 1000);
}
