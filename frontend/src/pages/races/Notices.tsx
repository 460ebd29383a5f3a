/** Notices on other pages that a race is gathering or has begun. */

import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useLive } from "../../api/live";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { stored } from "../../session/storage";
import { Button, IconButton, LinkButton } from "../../ui/Button";
import { isolate } from "../../ui/format";
import { useLeagues } from "../common/lists";
import { listRacers, postRaceAction, raceLink, useRaceMaker } from "./races";

interface Props {
  code: string;
  title: ComponentChildren;
  action: string;
  /** The player has no seat yet, and the press takes one. */
  joins?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Points to a race from another page. It belongs in a `.race-notices`. */
function RaceNotice({ code, title, action, joins, onClose, children }: Props) {
  const { enter, busy } = useRaceMaker();
  return (
    <div class="race-notice night">
      <p>
        <strong>{title}</strong> <span class="soft small">{children}</span>
      </p>
      {joins ? (
        <Button
          kind="primary"
          busy={busy}
          onClick={() => enter(() => postRaceAction(code, "join"))}
        >
          {action}
        </Button>
      ) : (
        <LinkButton kind="primary" href={raceLink(code)}>
          {action}
        </LinkButton>
      )}
      <IconButton icon="close" label={t`Not now`} onClick={onClose} />
    </div>
  );
}

const dismissed = stored<string>("dismissed-race", (found) => String(found ?? ""));

function Company({ host, player_count }: Schemas["Invitation"]) {
  const [name, others] = [isolate(host), player_count - 1];
  return (
    <>
      {plural(others, {
        0: `${name} is there`,
        one: `${name} and # other`,
        other: `${name} and # others`,
      })}
    </>
  );
}

/** Tells a member, on whatever page they are, that one of their leagues is gathering to race. */
export function LeagueRaces() {
  const topics = useLeagues().map(({ id }) => `invitations:${id}`);
  const load = async () =>
    topics.length ? (await unwrap(api.GET("/api/v1/race-invitations"))).results : [];
  const { data } = useQuery(load, [], { topics });
  const race = data?.at(-1);
  return (
    <div class="race-notices" aria-live="polite">
      {race && race.code !== dismissed.value && (
        <RaceNotice
          code={race.code}
          title={t`A race in ${{ league: isolate(race.league_name) }}`}
          action={race.joined ? t`Go back` : t`Join`}
          joins={!race.joined}
          onClose={() => dismissed.update(() => race.code)}
        >
          <Company {...race} />
        </RaceNotice>
      )}
    </div>
  );
}

const TOPIC = "own-race";
/** A player on another page is entered in no new race, so this seldom finds one. */
const READ_EVERY_MS = 300_000;

/** From the history, since reading the race itself would count the player as being there. */
async function fetchRaceOn(code: string) {
  const query = { page_size: 5 };
  const { results } = await unwrap(api.GET("/api/v1/races", { params: { query } }));
  return results.find((race) => race.code === code && race.status === "racing");
}

/** Tells a player who is on another page that their race is still on. */
export function OwnRace({ code }: { code: string }) {
  const [dismissed, setDismissed] = useState(0);
  const { data: race } = useQuery(() => fetchRaceOn(code), [code], {
    everyMs: READ_EVERY_MS,
    topics: [TOPIC],
  });
  // Only while it is on, since an open stream counts as being there too.
  useLive(race && `race:${code}`, (data) => {
    if (!data || data.changed) refresh(TOPIC);
  });
  return (
    <div class="race-notices own-race" aria-live="assertive">
      {race && race.number !== dismissed && (
        <RaceNotice
          code={code}
          title={t`Your race has started`}
          action={t({ message: "Race", context: "verb" })}
          onClose={() => setDismissed(race.number)}
        >
          {t`Against ${{ names: listRacers(race.rivals) }}`}
        </RaceNotice>
      )}
    </div>
  );
}
