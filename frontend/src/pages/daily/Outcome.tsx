import type { Schemas } from "../../api/client";
import { formatDuration, formatNumber, plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Figures } from "../../ui/Page";
import { Notice } from "../../ui/States";
import type { Entry, Streak } from "../common/boards";

export const STATE_NAMES: Record<Entry["state"], string> = {
  ranked: "Ranked",
  assisted: "With help",
  held: "Being checked",
  unranked: "Not ranked",
  playing: "Unfinished",
  disqualified: "Disqualified",
};

/** "4:07" for a ranked win, "With help 4:07" for another, and the state for no win. */
export function EntryBadge({ entry }: { entry: Schemas["Entry"] }) {
  const { state, elapsed_ms } = entry;
  const isRanked = state === "ranked";
  const tone = isRanked ? "good" : state === "playing" || state === "held" ? "gold" : "";
  return (
    <span class={`badge figures ${tone}`}>
      {isRanked ? "Won" : STATE_NAMES[state]}{" "}
      {elapsed_ms === null ? `${entry.furthest}%` : formatDuration(elapsed_ms)}
    </span>
  );
}

export function StreakBadge({ streak }: { streak?: Streak | null }) {
  if (!streak?.current) return null;
  return (
    <span class="badge gold">
      <Icon name="flame" /> {streak.current}-day streak
    </span>
  );
}

/** For a game in play on an open board. */
export function clockWords({ paused }: Entry): string {
  return paused ? "You are on a break, so its clock has stopped." : "Its clock is running.";
}

/** Why a game does not rank, or why its rank is not shown to others. */
export function RankNote({ entry }: { entry: Entry }) {
  if (entry.reason) {
    return (
      <Notice>
        <strong>
          {entry.state === "playing" ? STATE_NAMES.unranked : STATE_NAMES[entry.state]}.
        </strong>{" "}
        {entry.reason}
      </Notice>
    );
  }
  if (entry.listed || !entry.rank) return null;
  return <Notice>Your results are private. Only you and your leagues see this.</Notice>;
}

/** The slowest winner is not told that they beat nobody. */
export function Percentile({ entry: { percentile } }: { entry: Entry }) {
  if (!percentile) return null;
  return <span class="soft small">Faster than {percentile}% of other winners</span>;
}

/** The player's own result on a board. */
export function Outcome({ entry, inLeague }: { entry: Entry; inLeague?: boolean }) {
  const place = inLeague ? "League place" : "Your place";
  const { rank, elapsed_ms, moves, points, breaks, furthest, skill, won } = entry;
  const time: [string, string] = [plural(moves ?? 0, "move"), formatDuration(elapsed_ms ?? 0)];
  return (
    <>
      <Figures
        items={[
          rank !== null && [place, `#${formatNumber(rank)}`],
          won ? time : ["How far you got", `${furthest}%`],
          rank !== null && [inLeague ? "Public points" : "Points", points],
          skill !== null && ["Skill", skill],
          breaks > 0 && [breaks > 1 ? "Breaks" : "Break", breaks],
        ]}
      />
      <RankNote entry={entry} />
    </>
  );
}
