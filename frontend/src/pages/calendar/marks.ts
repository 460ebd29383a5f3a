import type { Schemas } from "../../api/client";
import type { IconName } from "../../ui/Icon";
import { countsForStreak } from "../daily/sharing";

export type Board = Schemas["CalendarBoard"];

/** Each has an icon, so that none depends on colour. The first three keep a streak. */
export const MARKS = {
  ranked: { icon: "check", words: "Ranked win" },
  kept: { icon: "flame", words: "Unranked win, streak kept" },
  other: { icon: "cards", words: "Other game won, streak kept" },
  won: { icon: "flag", words: "Late win, not for the streak" },
  begun: { icon: "clock", words: "Not won" },
  disqualified: { icon: "warning", words: "Disqualified" },
  voided: { icon: "close", words: "Voided" },
} satisfies Record<string, { icon: IconName; words: string }>;

export type Mark = keyof typeof MARKS;

/** What the calendar shows for `board`, given all the boards of its day. */
export function markOf(board: Board, ofDay: Board[]): Mark | undefined {
  const entry = board.me;
  if (board.voided) return "voided";
  if (entry?.state === "ranked") return "ranked";
  if (countsForStreak(entry)) return "kept";
  if (ofDay.some((other) => countsForStreak(other.me))) return "other";
  if (!entry) return undefined;
  if (entry.state === "disqualified") return "disqualified";
  return entry.won ? "won" : "begun";
}
