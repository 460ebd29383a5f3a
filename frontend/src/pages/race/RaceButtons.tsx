/** The ways into a race that stand on other pages. */

import { api, unwrap } from "../../api/client";
import { Button } from "../../ui/Button";
import { FIRST_CHOICE, makeRace, useRaceMaker } from "./races";
import "./RaceButtons.css";

export function RaceOffer() {
  const { enter, busy } = useRaceMaker();
  return (
    <section class="panel spread wrap">
      <div>
        <h2>Race your friends</h2>
        <p class="soft small">
          Same deal, same start, no account needed. <a href="/races">Enter a code, or race alone</a>
        </p>
      </div>
      <Button icon="flag" busy={busy} onClick={() => enter(() => makeRace(FIRST_CHOICE))}>
        Start a race
      </Button>
    </section>
  );
}

export function LeagueRaceButton({ id }: { id: string }) {
  const { enter, busy } = useRaceMaker();
  const open = () =>
    unwrap(api.POST("/api/v1/leagues/{id}/race", { params: { path: { id } }, body: FIRST_CHOICE }));
  return (
    <Button icon="flag" busy={busy} onClick={() => enter(open)}>
      Race now
    </Button>
  );
}

/** Stands at the end of a replay's heading. */
export function BoardWinRaceButton(path: { date: string; variant: string; username: string }) {
  const { enter, busy } = useRaceMaker();
  const open = () =>
    unwrap(
      api.POST("/api/v1/daily/{date}/{variant}/replays/{username}/race", { params: { path } }),
    );
  return (
    <div class="race-it night">
      <Button icon="flag" busy={busy} onClick={() => enter(open)}>
        Race it
      </Button>
    </div>
  );
}
