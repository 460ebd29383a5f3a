import type { Game } from "../../game/server";
import { dayDate } from "../common/dates";
import { gradeName } from "../common/GradeBadge";

export const VERDICT_NAMES = {
  winnable: "Winnable",
  lost: "Cannot be won",
  unknown: "Cannot tell",
} as const;

type Dealt = Pick<Game, "grade" | "winnable" | "fair"> & Partial<Pick<Game, "daily" | "offline">>;

/** Such as "Gentle, no guessing" or "Daily, Fri 25 Dec". */
export function dealName({ daily, offline, grade, winnable, fair }: Dealt): string {
  if (daily) return `Daily, ${dayDate(daily.date)}`;
  if (offline) return "Played offline";
  if (!winnable) return "Plain shuffle";
  return grade ? `${gradeName(grade)}, ${fair ? "no guessing" : "winnable"}` : "Winnable deal";
}
