/** What a player is told between the end of their own day and the close of its board. */

import { plural, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { refresh } from "../../api/refresh";
import { LinkButton } from "../../ui/Button";
import { formatDuration } from "../../ui/format";
import type { Streak } from "../common/boards";
import { localMoment } from "../common/dates";
import { useTimeLeft } from "./BoardBanner";

/** Leads to the unfinished game of yesterday that the streak depends on, if there is one. */
export function SaveStreak({ streak }: { streak?: Streak | null }) {
  return streak?.rescue ? <Rescue days={streak.current} {...streak.rescue} /> : null;
}

function Rescue({ days, game, closes_at }: Schemas["Rescue"] & { days: number }) {
  const left = useTimeLeft(closes_at);
  const isOver = left <= 0;
  useEffect(() => {
    if (isOver) refresh();
  }, [isOver]);
  if (isOver) return null;
  return (
    <div class="stack">
      <p>
        {plural(days, {
          one: "Win yesterday's game to keep your #-day streak. Time left:",
          other: "Win yesterday's game to keep your #-day streak. Time left:",
        })}{" "}
        <strong class="figures" role="timer">
          {formatDuration(left)}
        </strong>
      </p>
      <LinkButton kind="primary" icon="play" href={`/game/${game}`}>
        {t`Continue yesterday's game`}
      </LinkButton>
    </div>
  );
}

interface OpenBoardProps {
  board: Schemas["BoardTimes"];
  /** A winner may watch already. */
  hasWon?: boolean;
}

/** Says when an open board's ranking is final and its solution is out. */
export function OpenBoardNote({ board, hasWon }: OpenBoardProps) {
  if (board.closed) return null;
  const isOver = board.day_begun && !board.is_today;
  const when = localMoment(board.final_at);
  return (
    <p class="soft small">
      {isOver && `${t`This day is over for you, but other players can still finish this board.`} `}
      {hasWon
        ? t`The leaderboard can change until the board closes: ${when}.`
        : t`The leaderboard can change, and the solution and replays stay hidden, until the board closes: ${when}.`}
    </p>
  );
}
