import { useSignal } from "@preact/signals";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { stored } from "../../session/storage";
import { plural } from "../../ui/format";
import { RaceNotice } from "./RaceNotice";

const dismissed = stored<string>("dismissed-race", (found) => String(found ?? ""));

function Company({ host, player_count, joined }: Schemas["Invitation"]) {
  if (joined && player_count === 1) return <>Nobody else has come yet</>;
  return (
    <>
      <bdi>{host}</bdi>
      {player_count > 1 ? ` and ${plural(player_count - 1, "other")}` : " is there"}
    </>
  );
}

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
    <div class="race-notices" aria-live="polite">
      {race && race.code !== dismissed.value && (
        <RaceNotice
          code={race.code}
          title={
            <>
              A race in <bdi>{race.league_name}</bdi>
            </>
          }
          action={race.joined ? "Go back" : "Join"}
          joins={!race.joined}
          onClose={() => dismissed.update(() => race.code)}
        >
          <Company {...race} />
        </RaceNotice>
      )}
    </div>
  );
}
