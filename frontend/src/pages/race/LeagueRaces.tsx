import { useSignal } from "@preact/signals";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { stored } from "../../session/storage";
import { IconButton, LinkButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { raceLink } from "./races";
import "./LeagueRaces.css";

const dismissed = stored<string>("dismissed-race", (found) => String(found ?? ""));

/** Tells a member, on whatever page they are, that one of their leagues is gathering to race. */
export function LeagueRaces() {
  const topics = useSignal<string[]>([]);
  const load = async () => {
    const { leagues, results } = await unwrap(api.GET("/api/v1/race-invitations"));
    topics.value = leagues.map((id) => `invitations:${id}`);
    return results;
  };
  const { data } = useQuery(load, [], { topics: topics.value });
  const race = data?.at(-1);
  return (
    <div class="league-races" aria-live="polite">
      {race && race.code !== dismissed.value && (
        <div class="league-race night">
          <p>
            <strong>
              A race in <bdi>{race.league_name}</bdi>
            </strong>{" "}
            <span class="soft small">
              <bdi>{race.host}</bdi>
              {race.player_count > 1
                ? ` and ${plural(race.player_count - 1, "other")}`
                : " is there"}
            </span>
          </p>
          <LinkButton kind="primary" href={raceLink(race.code)}>
            {race.joined ? "Go back" : "Join"}
          </LinkButton>
          <IconButton
            icon="close"
            label="Not now"
            onClick={() => dismissed.update(() => race.code)}
          />
        </div>
      )}
    </div>
  );
}
