import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { Icon } from "../../ui/Icon";
import { useSearch } from "./useSearch";
import "./LeagueFilter.css";

export function fetchLeagues() {
  return unwrap(api.GET("/api/v1/leagues")).then(({ results }) => results);
}

/** Narrows a ranking to one of the player's leagues. It shows only to those who have one. */
export function LeagueFilter() {
  const [search, change] = useSearch();
  const username = me.value?.username;
  const { data: leagues = [] } = useQuery(async () => (username ? fetchLeagues() : []), [username]);
  if (leagues.length === 0) return null;
  return (
    <div class="league-filter">
      <Icon name="users" />
      <select
        aria-label="League"
        value={search.league ?? ""}
        onChange={(event) => change({ league: event.currentTarget.value })}
      >
        <option value="">Everyone</option>
        {leagues.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <Icon name="next" />
    </div>
  );
}
