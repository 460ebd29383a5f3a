/** A league's seasons as data: loading them, and describing their days and ties. */

import { plural, t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { formatDuration, isolate } from "../../ui/format";
import { addDays, asHeading, monthName, shortDate } from "../common/dates";
import { changesTo } from "./leagues";

export type Season = Schemas["Season"];
export type SeasonSummary = Schemas["SeasonSummary"];
export type SeasonRow = Schemas["SeasonRow"];

export const SEASON = "/api/v1/leagues/{id}/seasons/{season}";
export const DELETED_ACCOUNT = t`Deleted account`;
/** For this many days after a season, its trophy stays at the top of the league's page. */
const TROPHY_DAYS = 7;
const DAY_MS = 86_400_000;

export function useSeasons(id: string) {
  const params = { path: { id } };
  return useQuery(
    async () => (await unwrap(api.GET("/api/v1/leagues/{id}/seasons", { params }))).results,
    [id],
    { topics: [changesTo(id)] },
  );
}

/** A season that is over is not loaded again at each new result. */
export function useSeason(id: string, season: SeasonSummary) {
  const params = { path: { id, season: season.id } };
  return useQuery(() => unwrap(api.GET(SEASON, { params })), [JSON.stringify(season)], {
    topics: season.is_over ? [] : [changesTo(id)],
  });
}

/** The season that is running, and the one that has just ended. `seasons` has the latest first. */
export function currentSeasons(seasons: SeasonSummary[], today: string) {
  return {
    running: seasons.find((one) => !one.is_over && one.first_day <= today),
    ended: seasons.find((one) => one.is_over && addDays(one.last_day, TROPHY_DAYS) >= today),
  };
}

/** A season that is named for its month is stored as 2027-01, and read in any language. */
export function seasonName({ name, first_day }: Pick<SeasonSummary, "name" | "first_day">): string {
  return name === first_day.slice(0, 7) ? asHeading(monthName(first_day)) : name;
}

/** The reverse of `seasonName`. */
export function nameToKeep(typed: string, first_day: string): string {
  const name = first_day.slice(0, 7);
  return typed === seasonName({ name, first_day }) ? name : typed;
}

export function seasonDays({
  first_day,
  last_day,
}: Pick<SeasonSummary, "first_day" | "last_day">): string {
  return t`${{ firstDay: shortDate(first_day) }} to ${{ lastDay: shortDate(last_day) }}`;
}

export function timeLeft(season: SeasonSummary, today: string): string {
  if (season.is_over) return t({ message: "Finished", context: "season" });
  if (today < season.first_day) return t`Starts on ${{ date: shortDate(season.first_day) }}`;
  if (today > season.last_day) return t`Waiting for the last board to close`;
  if (today === season.last_day) return t`Last day`;
  const days = (Date.parse(season.last_day) - Date.parse(today)) / DAY_MS + 1;
  return plural(days, { one: "# day left", other: "# days left" });
}

/** The first and last day of the month that `day` is in. */
export function monthAround(day: string) {
  const first_day = `${day.slice(0, 7)}-01`;
  return { first_day, last_day: addDays(`${addDays(first_day, 31).slice(0, 7)}-01`, -1) };
}

export function daysRule({ best_days }: SeasonSummary): string {
  if (!best_days) return t`Every day counts.`;
  return plural(
    { days: best_days },
    { 1: "Only each member's best day counts.", other: "Only each member's best # days count." },
  );
}

export function tieRule({ scoring }: Season): string {
  return scoring === "moves"
    ? t`With equal points, more ranked wins come first, and then fewer moves in those wins.`
    : t`With equal points, more ranked wins come first, and then less time for those wins.`;
}

/** Why a row stands where it does, if the one above it has the same points. */
export function tieNote({ table }: Season, row: SeasonRow): string | undefined {
  const above = table[table.indexOf(row) - 1];
  if (!above || !row.tie) return undefined;
  const name = isolate(above.username ?? DELETED_ACCOUNT);
  const gap = row.effort - above.effort;
  if (row.tie === "shared") return t`Shares a place with ${name}`;
  if (row.tie === "wins") return t`Fewer ranked wins than ${name}`;
  if (row.tie === "moves")
    return plural(
      { moves: gap },
      { one: `# move more than ${name}`, other: `# moves more than ${name}` },
    );
  return gap < 1000
    ? t`Less than a second slower than ${name}`
    : t`${{ time: formatDuration(gap) }} slower than ${name}`;
}
