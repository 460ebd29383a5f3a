import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { formatDuration, formatNumber, plural } from "../../ui/format";
import type { Column } from "../people/Ranking";
import { type BoardName, boardTopic } from "./boards";

export const WINS_A_PAGE = 10;

export const WIN_COLUMNS: Column<Schemas["Win"]>[] = [
  {
    heading: "Time",
    value: (win) => formatDuration(win.elapsed_ms),
    note: ({ breaks }) => (breaks ? plural(breaks, "break") : ""),
  },
  { heading: "Moves", value: (win) => formatNumber(win.moves) },
  { heading: "Undos", value: (win) => formatNumber(win.undos), minor: true },
];

export function fetchLeaderboard({ date, variant }: BoardName, league?: string, page = 1) {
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
