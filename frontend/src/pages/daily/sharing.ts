import type { Schemas } from "../../api/client";
import { shortName } from "../../rules/variants";
import { formatDuration, formatNumber, plural } from "../../ui/format";
import { shortDate } from "../common/dates";
import { gradeName } from "../common/deals";
import { type Point, picture } from "../common/progress";
import { boardLink, type Entry, type Streak } from "./boards";

export interface Shared {
  board: Schemas["BoardTimes"];
  entry?: Entry | null;
  /** The player's streak as it stands today. */
  streak?: Streak | null;
  /** The name of the league, if the entry's rank is within one. */
  league?: string;
  progress?: Point[];
  /** Whose entry it is. */
  username?: string | null;
}

const WITHOUT_RANK: Partial<Record<Entry["state"], string>> = {
  assisted: "with help",
  held: "awaiting review",
  disqualified: "disqualified",
};

export function countsForStreak(entry?: Schemas["Entry"] | null): boolean {
  return Boolean(entry?.won && !entry.late && entry.state !== "disqualified");
}

/** The streak, if this win is its latest day. Beside any other win it would be a false claim. */
export function streakOfWin({ board, entry, streak }: Shared): Streak | null | undefined {
  const isLatest = board.is_today || (!board.closed && !streak?.won_today);
  return isLatest && countsForStreak(entry) ? streak : null;
}

function resultLine(entry: Entry, league?: string): string {
  const { elapsed_ms, moves, breaks, skill, rank, state } = entry;
  if (!entry.won) return `♠ ${entry.furthest}% of the way. Can you finish it?`;
  const place = rank && `#${formatNumber(rank)}${league ? ` in ${league}` : ""}`;
  const standing = place || (WITHOUT_RANK[state] ?? "unranked");
  const counts = [
    plural(moves ?? 0, "move"),
    breaks && plural(breaks, "break"),
    skill && `skill ${skill}`,
  ];
  return [`♠ ${formatDuration(elapsed_ms ?? 0)}`, ...counts, standing].filter(Boolean).join(" · ");
}

/** With `by`, a chat app previews the result. The server does that only for a listed win. */
function linkTo({ board, entry, username }: Shared): string {
  const isListed = entry?.won && entry.listed && ["ranked", "assisted"].includes(entry.state);
  return boardLink(board) + (isListed && username ? `?by=${encodeURIComponent(username)}` : "");
}

/** A few lines that name no card and no move. */
export function shareText(shared: Shared, origin: string): string {
  const { board, entry, league, progress } = shared;
  const days = streakOfWin(shared)?.current ?? 0;
  const heading = [
    shortName(board.variant),
    shortDate(board.date),
    board.grade && gradeName(board.grade),
  ];
  return [
    heading.filter(Boolean).join(" · "),
    entry?.furthest ? resultLine(entry, league) : "The same deal for both of us. Who is quicker?",
    entry?.furthest && progress && picture(progress),
    days > 1 && `🔥 ${days}-day streak`,
    origin + linkTo(shared),
  ]
    .filter(Boolean)
    .join("\n");
}
