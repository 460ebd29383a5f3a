import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../api/client";
import { formatDuration, formatPercent, rankLabel } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Figures } from "../../ui/Page";
import { Notice } from "../../ui/States";
import type { Entry, Streak } from "../common/boards";
import { pointsLabel } from "../common/Ranking";

export const STATE_NAMES: Record<Entry["state"], string> = {
  ranked: t({ message: "Ranked", comment: "A badge: this win has a place on the leaderboard." }),
  assisted: t`With help`,
  held: t({ message: "Being checked", comment: "A badge: staff are checking this win." }),
  unranked: t`Not ranked`,
  playing: t`Unfinished`,
  disqualified: t`Disqualified`,
};

/** "5-day streak" */
export function streakLabel(days: number): string {
  return plural(days, { one: "#-day streak", other: "#-day streak" });
}

/** "4:07" for a ranked win, "With help 4:07" for another, and the state for no win. */
export function EntryBadge({ entry }: { entry: Schemas["Entry"] }) {
  const { state, elapsed_ms } = entry;
  const isRanked = state === "ranked";
  const tone = isRanked ? "good" : state === "playing" || state === "held" ? "gold" : "";
  return (
    <span class={`badge figures ${tone}`}>
      {isRanked ? t`Won` : STATE_NAMES[state]}{" "}
      {elapsed_ms === null ? formatPercent(entry.furthest) : formatDuration(elapsed_ms)}
    </span>
  );
}

export function StreakBadge({ streak }: { streak?: Streak | null }) {
  if (!streak?.current) return null;
  return (
    <span class="badge gold">
      <Icon name="flame" /> {streakLabel(streak.current)}
    </span>
  );
}

/** For a game in play on an open board. */
export function clockWords({ paused }: Entry): string {
  return paused
    ? t({ message: "You are on a break, so its clock has stopped.", comment: "The game's clock." })
    : t({ message: "Its clock is running.", comment: "The game's clock." });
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
  return <Notice>{t`Your results are private. Only you and your leagues see this.`}</Notice>;
}

/** The slowest winner is not told that they beat nobody. */
export function Percentile({ entry: { percentile } }: { entry: Entry }) {
  if (!percentile) return null;
  return (
    <span class="soft small">{t`Faster than ${{ percent: formatPercent(percentile) }} of other winners`}</span>
  );
}

/** The player's own result on a board. */
export function Outcome({ entry, inLeague }: { entry: Entry; inLeague?: boolean }) {
  const place = inLeague ? t`League place` : t`Your place`;
  const { rank, elapsed_ms, moves, points, breaks, furthest, skill, won } = entry;
  const time: [string, string] = [
    plural({ moves: moves ?? 0 }, { one: "# move", other: "# moves" }),
    formatDuration(elapsed_ms ?? 0),
  ];
  return (
    <>
      <Figures
        items={[
          rank !== null && [place, rankLabel(rank)],
          won ? time : [t`How far you got`, formatPercent(furthest)],
          rank !== null && [
            inLeague
              ? t({
                  message: "Public points",
                  comment: "Points on the public leaderboard, not in the league.",
                })
              : pointsLabel(points ?? 0),
            points,
          ],
          skill !== null && [t`Skill`, skill],
          breaks > 0 && [
            t({
              message: plural(breaks, { one: "Break", other: "Breaks" }),
              comment: "A label under the number of pauses taken.",
            }),
            breaks,
          ],
        ]}
      />
      <RankNote entry={entry} />
    </>
  );
}
