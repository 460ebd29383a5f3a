import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { Select } from "../../ui/Select";
import { useSearch } from "./useSearch";

export function fetchLeagues() {
  return unwrap(api.GET("/api/v1/leagues")).then(({ results }) => results);
}

/** Refreshed at a change to any league that the page follows, such as the player's removal. */
export const OWN_LEAGUES = "leagues";

export function useLeagues() {
  const username = me.value?.username;
  const load = async () => (username ? fetchLeagues() : []);
  return useQuery(load, [username], { topics: [OWN_LEAGUES] }).data ?? [];
}

/** Narrows a ranking to one of the player's leagues. It shows only to those who have one. */
export function LeagueFilter() {
  const [search, change] = useSearch();
  const leagues = useLeagues();
  const isKnown = !search.league || leagues.some(({ id }) => id === search.league);
  // Someone who has left the league in the address still needs the way back to everyone.
  if (leagues.length === 0 && isKnown) return null;
  const options = [
    { value: "", label: "Everyone" },
    ...leagues.map(({ id, name }) => ({ value: id, label: name })),
    ...(isKnown ? [] : [{ value: search.league ?? "", label: "A league" }]),
  ];
  return (
    <Select
      label="League"
      options={options}
      value={search.league ?? ""}
      onChange={(league) => change({ league })}
    />
  );
}
