import { selectOrdinal, t } from "@lingui/core/macro";
import { locale } from "../language/i18n";

/** "4:07", or "1:04:07" from an hour on, or "5 days" from two days on. */
export function formatDuration(ms: number): string {
  const total = Math.max(0, Math.floor(ms / 1000));
  const hours = Math.floor(total / 3600);
  if (hours >= 48) return formatAmount(Math.floor(hours / 24), "day");
  const minutes = Math.floor(total / 60) % 60;
  const seconds = String(total % 60).padStart(2, "0");
  return hours
    ? `${hours}:${String(minutes).padStart(2, "0")}:${seconds}`
    : `${minutes}:${seconds}`;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(locale, options);
}

/** "42%", from 42. */
export function formatPercent(percent: number): string {
  return formatNumber(percent, { style: "unit", unit: "percent" });
}

/** "5 minutes", or "5 min" if short. It is in the nominative, so it suits a label and few sentences. */
export function formatAmount(
  count: number,
  unit: "second" | "minute" | "hour" | "day" | "week",
  unitDisplay: "long" | "short" | "narrow" = "long",
): string {
  return formatNumber(count, { style: "unit", unit, unitDisplay });
}

/** "2nd" */
export function ordinal(place: number): string {
  return t({
    message: selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" }),
    comment: "A place in a ranking. It must suit a player of any gender, and the word for place.",
  });
}

/** "#3" */
export function rankLabel(rank: number): string {
  const place = formatNumber(rank);
  return t({ message: `#${place}`, comment: "A place in a ranking. Keep it very short." });
}

/** "Kings, Hard and Easy" */
export function listOf(words: readonly string[], joint: "and" | "or" = "and"): string {
  const type = joint === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat(locale, { type }).format(words);
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A name, fit to put in a sentence. A right-to-left one would reorder the text beside it. */
export function isolate(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}
