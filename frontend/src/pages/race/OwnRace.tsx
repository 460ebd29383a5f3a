import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { refresh } from "../../api/freshness";
import { useLive } from "../../api/live";
import { useQuery } from "../../api/useQuery";
import { RaceNotice } from "./RaceNotice";
import { listOf } from "./wording";

const TOPIC = "own race";
/** Events do the telling, so this is only for one that was lost. */
const READ_EVERY_MS = 300_000;

/** From the history, since reading the race itself would count the player as being there. */
async function fetchRaceOn(code: string) {
  const query = { page_size: 5 };
  const { results } = await unwrap(api.GET("/api/v1/races", { params: { query } }));
  return results.find((race) => race.code === code && race.status === "racing");
}

/** Tells a player who has a seat in a lobby, and is on another page, that its race has begun. */
export function OwnRace({ code }: { code: string }) {
  const [dismissed, setDismissed] = useState(0);
  const { data: race } = useQuery(() => fetchRaceOn(code), [code], {
    everyMs: READ_EVERY_MS,
    topics: [TOPIC],
  });
  useLive(`race:${code}`, (data) => {
    if (!data || data.changed) refresh(TOPIC);
  });
  return (
    <div class="race-notices own-race" aria-live="assertive">
      {race && race.number !== dismissed && (
        <RaceNotice
          code={code}
          title="Your race is on"
          action="Race"
          onClose={() => setDismissed(race.number)}
        >
          Against {listOf(race.rivals)}
        </RaceNotice>
      )}
    </div>
  );
}
