/** A day's, a week's or a season's results as they leave the site: loading them, and their words. */

import { plural, t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { isolate, rankLabel } from "../../ui/format";
import { longDate, shortDate } from "../common/dates";
import { SEASON, seasonName } from "./seasons";

export type Sheet = Schemas["Sheet"];
export type Period = { day: string } | { week: string } | { season: string };

/** How many places the text and the picture have. */
export const PLACES_SHARED = 10;
const MEDALS = ["🥇", "🥈", "🥉"];

export function fetchSheet(id: string, period: Period): Promise<Sheet> {
  if ("season" in period)
    return unwrap(api.GET(`${SEASON}/sheet`, { params: { path: { id, ...period } } }));
  const [route, date] =
    "day" in period
      ? (["/api/v1/leagues/{id}/days/{date}/sheet", period.day] as const)
      : (["/api/v1/leagues/{id}/weeks/{date}/sheet", period.week] as const);
  return unwrap(api.GET(route, { params: { path: { id, date } } }));
}

export function csvAddress(id: string, period: Period): string {
  const [kind, key] = Object.entries(period).flat();
  return `/api/v1/leagues/${id}/${kind}s/${key}/csv`;
}

export function titleOf(sheet: Sheet): string {
  if (sheet.period === "season") return seasonName(sheet);
  return sheet.period === "day"
    ? longDate(sheet.first_day)
    : t`Week of ${{ date: shortDate(sheet.first_day) }}`;
}

export function stateOf({ is_final }: Sheet): string {
  return is_final ? t`Final results` : t`Results so far`;
}

export function nameOf({ username }: Schemas["SheetPlace"]): string {
  return username ?? t`Name hidden`;
}

/** Says how many places come after the first `shown`, if any do. */
export function restOf({ places }: Sheet, shown: number): string {
  const rest = places.length - shown;
  if (rest <= 0) return "";
  return plural(
    { members: rest },
    { one: "# more member is not shown.", other: "# more members are not shown." },
  );
}

export function sheetText(league: string, sheet: Sheet): string {
  const lines = sheet.places.slice(0, PLACES_SHARED).map((place) => {
    const rank = MEDALS[place.rank - 1] ?? rankLabel(place.rank);
    return `${rank} ${isolate(nameOf(place))} · ${plural({ points: place.points }, { one: "# point", other: "# points" })}`;
  });
  const heading = [league, titleOf(sheet), stateOf(sheet)].map(isolate).join(" · ");
  return [`♠ ${heading}`, ...lines, restOf(sheet, PLACES_SHARED)].filter(Boolean).join("\n");
}
