import type { Schemas } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { formatDuration, isolate } from "../../ui/format";
import { fetchLeagues } from "../common/lists";
import { type BoardName, boardLink } from "./boards";
import { fetchLeaderboard } from "./wins";

/** Each league costs a request, and the rest are on the leaderboard's filter. */
const MOST_LEAGUES = 3;

/**
 * The time to beat in a league or, once the player has a rank, how they did against it. It speaks
 * only of speed, since the fastest need not lead a league that scores another way.
 */
function raceWords({ results: [leader], me: mine }: Schemas["Leaderboard"]): string {
  if (!leader) return "No ranked win yet";
  if (!mine?.rank || mine.elapsed_ms === null) {
    return `${isolate(leader.username)} is fastest, with ${formatDuration(leader.elapsed_ms)}`;
  }
  if (mine.rank === 1) return "You are fastest";
  const gap = mine.elapsed_ms - leader.elapsed_ms;
  const behind = `${gap < 1000 ? "just" : formatDuration(gap)} behind ${isolate(leader.username)}`;
  return `#${mine.rank} by time, ${behind}`;
}

/** How the race on a board stands in the player's leagues. It is an extra, so a failure is empty. */
export function useRivals(board: BoardName) {
  const username = me.value?.username;
  async function load() {
    const leagues = username ? await fetchLeagues() : [];
    const shared = leagues.filter(({ member_count }) => member_count > 1).slice(0, MOST_LEAGUES);
    return Promise.all(
      shared.map(async ({ id, name }) => ({
        name,
        href: `${boardLink(board, "leaderboard")}?league=${id}`,
        words: raceWords(await fetchLeaderboard(board, id)),
      })),
    );
  }
  return useQuery(load, [board.date, board.variant, username]).data ?? [];
}
