import { api, type Schemas, unwrap } from "../../api/client";
import type { paths } from "../../api/schema";
import { useQuery } from "../../api/useQuery";
import { formatDuration, formatNumber } from "../../ui/format";
import { changesTo, useLiveProgress } from "../leagues/leagues";
import type { Column } from "../people/Ranking";

export const PLAYERS_A_PAGE = 15;
const REFRESH_MS = 30_000;

export const POINTS_COLUMNS: Column<Schemas["Standing"]>[] = [
  { heading: "Points", value: (row) => formatNumber(row.points) },
  { heading: "Wins", value: (row) => formatNumber(row.wins) },
  { heading: "Total time", value: (row) => formatDuration(row.total_ms), minor: true },
];

export function useStandings(wanted: paths["/api/v1/standings"]["get"]["parameters"]["query"]) {
  const query = { ...wanted, page_size: PLAYERS_A_PAGE };
  const league = wanted?.league ?? "";
  useLiveProgress(league, Boolean(league));
  return useQuery(
    () => unwrap(api.GET("/api/v1/standings", { params: { query } })),
    [JSON.stringify(query)],
    { everyMs: REFRESH_MS, topics: [changesTo(league)] },
  );
}
