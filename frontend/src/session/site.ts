/** The site's name and settings, and its date and time. */

import { signal } from "@preact/signals";
import { api, type Schemas, unwrap } from "../api/client";
import { expire, refresh } from "../api/refresh";

type Site = Schemas["Site"];

function fromPage(): Site {
  // The rules pages are also drawn at build time, where there is no document.
  return JSON.parse(globalThis.document?.getElementById("site")?.textContent ?? "{}");
}

/** The site's name, logo and links. They come with the page, which may have been stored. */
export const site = signal(fromPage());

export async function refreshSite(): Promise<void> {
  site.value = await unwrap(api.GET("/api/v1/site"));
}

/** A longer gap between ticks means that the device slept, or that its clock was set. */
const LONGEST_TICK_MS = 10_000;

let serverLeadMs = 0;
let day: { date: string; endsAt: number; notedAt: number } | undefined;

/** The server's time. `performance.now()` would not do, since it stops while a device sleeps. */
export function serverNow(): number {
  return Date.now() + serverLeadMs;
}

/** Records the server's time, and the player's date. */
export function noteDay(today: { date: string; now: string; ends_at: string }): void {
  const notedAt = Date.parse(today.now);
  // Replies can cross. The date itself can go back, at a login or a first time zone.
  if (day && notedAt < day.notedAt) return;
  const isNewDay = day && today.date !== day.date;
  serverLeadMs = notedAt - Date.now();
  day = { date: today.date, endsAt: Date.parse(today.ends_at), notedAt };
  if (isNewDay) expire();
}

/** Has everything loaded again when the day ends, and when the device wakes. */
export function followDay(): void {
  let lastTick = Date.now();
  setInterval(() => {
    const gap = Math.abs(Date.now() - lastTick);
    lastTick = Date.now();
    if (day && serverNow() >= day.endsAt) {
      day = undefined;
      expire();
    } else if (gap > LONGEST_TICK_MS) refresh();
  }, 1000);
}
