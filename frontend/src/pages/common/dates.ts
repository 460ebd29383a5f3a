/** Board dates are ISO days, in no zone. Reading them as UTC keeps the device's zone out. */

import { t } from "@lingui/core/macro";
import { locale } from "../../language/i18n";

const DAY_MS = 86_400_000;
const CLOCK = { hour: "numeric", minute: "2-digit" } as const;

function spell(date: string, parts: Intl.DateTimeFormatOptions): string {
  const day = new Date(date);
  return Number.isNaN(day.getTime())
    ? date
    : day.toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
}

/** A date that begins a line. Many languages write weekdays and months in lower case elsewhere. */
export const asHeading = (text: string) => text.charAt(0).toLocaleUpperCase(locale) + text.slice(1);

/** "Friday 25 December", as a heading. */
export const longDate = (date: string) =>
  asHeading(spell(date, { weekday: "long", day: "numeric", month: "long" }));

/** "25 Dec 2026" */
export const shortDate = (date: string) =>
  spell(date, { day: "numeric", month: "short", year: "numeric" });

/** "Fri 25 Dec" */
export const dayDate = (date: string) =>
  spell(date, { weekday: "short", day: "numeric", month: "short" });

/** "December 2026" */
export const monthName = (date: string) => spell(date, { month: "long", year: "numeric" });

/** "Friday", "Fri" or "F" */
export const weekdayName = (date: string, weekday: "long" | "short" | "narrow" = "long") =>
  spell(date, { weekday });

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** From Monday, which is 0. */
export function weekday(date: string): number {
  return (new Date(date).getUTCDay() + 6) % 7;
}

/** A moment's day, and its time, on the player's own clock. */
export function localDay(moment: string): string {
  return new Date(moment).toLocaleDateString(locale, { dateStyle: "medium" });
}

/** "Sunday 9:00". It is a message because `Intl` puts the Japanese weekday last, in brackets. */
export function localMoment(moment: string): string {
  const weekday = new Date(moment).toLocaleDateString(locale, { weekday: "long" });
  return t({
    message: `${weekday} ${{ time: localTime(moment) }}`,
    comment: "A moment, such as Sunday 9:00.",
  });
}

export function localTime(moment: string): string {
  return new Date(moment).toLocaleTimeString(locale, CLOCK).replace(" ", "\u00a0");
}
