/** Loads a board's leaderboard, and the times to beat in the player's leagues. */

import { plural, t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { formatDuration, formatNumber, isolate, rankLabel } from "../../ui/format";
import { type Board, type BoardName, boardLink, boardTopic } from "../common/boards";
import { useLeagues } from "../common/lists";
import type { Column } from "../common/Ranking";

export const WINS_A_PAGE = 10;

export const WIN_COLUMNS: Column<Schemas["Win"]>[] = [
  {
    heading: t`Time`,
    value: (win) => formatDuration(win.elapsed_ms),
    note: ({ breaks }) => (breaks ? plural(breaks, { one: "# break", other: "# breaks" }) : ""),
  },
  { heading: t`Moves`, value: (win) => formatNumber(win.moves) },
  {
    heading: t({
      message: "Undos",
      comment: "A column head: how many moves were undone. Keep it short.",
    }),
    value: (win) => formatNumber(win.undos),
    minor: true,
  },
];

function fetchLeaderboard({ date, variant }: BoardName, league?: string, page = 1) {
  const params = { path: { date, variant }, query: { league, page, page_size: WINS_A_PAGE } };
  return unwrap(api.GET("/api/v1/daily/{date}/{variant}/leaderboard", { params }));
}

/** A page of a leaderboard, kept fresh while it is in view. */
export function useLeaderboard(board: BoardName, league?: string, page = 1) {
  return useQuery(
    () => fetchLeaderboard(board, league, page),
    [board.date, board.variant, league, page],
    { topics: [boardTopic(board)] },
  );
}

/** Each league costs a request, and the rest are on the leaderboard's filter. */
const MOST_LEAGUES = 3;

/**
 * The time to beat in a league or, once the player has a rank, how they did against it. It speaks
 * only of speed, since the fastest need not lead a league that scores another way.
 */
function raceWords({ board, results: [leader], me: mine }: Schemas["Leaderboard"]): string {
  if (!leader) return board.closed || board.voided ? t`No ranked wins` : t`No ranked win yet`;
  const name = isolate(leader.username);
  if (!mine?.rank || mine.elapsed_ms === null) {
    return t`${name} is fastest, with ${{ time: formatDuration(leader.elapsed_ms) }}`;
  }
  if (mine.rank === 1) return t`You are fastest`;
  const gap = mine.elapsed_ms - leader.elapsed_ms;
  const place = rankLabel(mine.rank);
  return gap < 1000
    ? t({
        message: `${place} by time, just behind ${name}`,
        comment: "place is your rank, such as #3.",
      })
    : t({
        message: `${place} by time, ${{ time: formatDuration(gap) }} behind ${name}`,
        comment: "place is your rank, such as #3.",
      });
}

/** The time to beat in each of the player's leagues. A failed request gives none. */
export function useRivals(board?: Board) {
  const leagues = useLeagues();
  const shared = leagues.filter(({ member_count }) => member_count > 1).slice(0, MOST_LEAGUES);
  async function load() {
    if (!board) return [];
    return Promise.all(
      shared.map(async ({ id, name }) => ({
        name,
        href: `${boardLink(board, "leaderboard")}?league=${id}`,
        words: raceWords(await fetchLeaderboard(board, id)),
      })),
    );
  }
  // Loaded again whenever the board's own figures change, so that the two never disagree.
  const figures = [board?.won, board?.wins, board?.me?.rank];
  const ids = shared.map(({ id }) => id).join();
  return useQuery(load, [board?.date, board?.variant, ids, ...figures]).data ?? [];
}
