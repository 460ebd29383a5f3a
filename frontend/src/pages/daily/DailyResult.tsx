/** What the table shows of a daily board, during a game and after it. */

import { ph, plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import type { Game } from "../../game/state";
import { shortName } from "../../rules/variants";
import { LinkButton } from "../../ui/Button";
import { rankLabel } from "../../ui/format";
import { Await } from "../../ui/States";
import { type BoardName, boardLink, fetchBoard, useToday } from "../common/boards";
import { nextPuzzleLink } from "../puzzles/puzzles";
import { SaveStreak } from "./Deadlines";
import { useRivals } from "./leaderboards";
import { Outcome, Percentile, RankNote, StreakBadge } from "./Outcome";
import { PaceChoice } from "./Pace";
import { ShareButton, streakOfWin } from "./sharing";

/** Any change tells the site that the offer has been made, so it is never made again. */
async function takeOffer(): Promise<boolean> {
  const { offer } = await unwrap(api.GET("/api/v1/reminders"));
  if (offer) await unwrap(api.PATCH("/api/v1/reminders", { body: {} }));
  return offer;
}

function ReminderOffer() {
  if (!useQuery(takeOffer, [], { once: true }).data) return null;
  return (
    <p class="small">
      <a href="/settings/reminders">{t`Remind me before my streak ends`}</a>
    </p>
  );
}

/** Not live: in a crowd, each win would have every other winner load again. */
const REFRESH_MS = 20_000;

function Placing({ name, skill }: { name: BoardName; skill: number | null }) {
  const { data: board, error } = useQuery(() => fetchBoard(name), [name.date], {
    everyMs: REFRESH_MS,
  });
  const today = useToday().data;
  const streak = today?.streak;
  const next = today?.boards.find(
    (other) =>
      !other.voided &&
      (!other.me || other.me.state === "playing") &&
      boardLink(other) !== boardLink(name),
  );
  const [rivals] = useRivals(board);
  const entry = board?.me && { ...board.me, skill: board.me.skill ?? skill };
  return (
    <div class="daily-result">
      <div role="status">
        {!board && (
          <p class="soft">
            {error ? t`Your game is saved. Its place didn't load.` : t`Finding your place…`}
          </p>
        )}
        {entry?.rank && (
          <p>
            <Trans comment="place is a rank, such as #3.">
              <strong>{ph({ place: rankLabel(entry.rank) })}</strong> on the leaderboard
            </Trans>
            {" · "}
            {plural({ points: entry.points }, { one: "# point", other: "# points" })}
            {!rivals && <Percentile entry={entry} />}
          </p>
        )}
        {rivals && (
          <p class="small">
            <a href={rivals.href}>
              <bdi>{rivals.name}</bdi>: {rivals.words}
            </a>{" "}
            · <a href={boardLink(name)}>{t`Compare`}</a>
          </p>
        )}
        {entry && <RankNote entry={entry} />}
      </div>
      {board && <StreakBadge streak={streakOfWin({ board, entry, streak })} />}
      <SaveStreak streak={streak} />
      <ReminderOffer />
      {next && (
        <LinkButton kind="primary" icon="play" href={boardLink(next)}>
          {t`Next board: ${{ game: shortName(next.variant) }}`}
        </LinkButton>
      )}
      <div class="daily-result-actions">
        <LinkButton
          kind={next ? "plain" : "primary"}
          icon="trophy"
          href={boardLink(name, "leaderboard")}
        >
          {t`Leaderboard`}
        </LinkButton>
        {board && <ShareButton board={board} entry={entry} streak={streak} />}
      </div>
      <p class="small">
        <a href={nextPuzzleLink(name.variant)}>{t`Solve a puzzle`}</a>
      </p>
    </div>
  );
}

/** The part of the win screen that is about the daily board. */
export default function DailyResult({ game }: { game: Pick<Game, "daily" | "skill"> }) {
  return game.daily && <Placing name={game.daily} skill={game.skill} />;
}

/** For the menu of a daily game in play. */
export function SoFar({ name }: { name: BoardName }) {
  return (
    <Await query={useQuery(() => fetchBoard(name), [])}>
      {(board) => (
        <>
          {board.me && <Outcome entry={board.me} />}
          <ShareButton kind="primary" board={board} entry={board.me} />
          <PaceChoice board={board} />
        </>
      )}
    </Await>
  );
}
