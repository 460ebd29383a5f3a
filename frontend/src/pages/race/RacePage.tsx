import { useEffect, useRef, useState } from "preact/hooks";
import { isPassing } from "../../api/client";
import { authLink } from "../../session/links";
import { hadLogin, me } from "../../session/me";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/useTitle";
import { Waiting } from "../play/Screen";
import { Countdown } from "./Countdown";
import { Joining, Lobby } from "./Lobby";
import { Refused } from "./RaceScreen";
import { RaceTable } from "./RaceTable";
import { Rematch } from "./Rematch";
import { Results } from "./Results";
import { ownPart, type Race } from "./races";
import { Sidelines } from "./Sidelines";
import { useCommentary } from "./useCommentary";
import { type LiveRace, useRace } from "./useRace";

/** The winning cards have their moment before the podium. */
const CELEBRATION_MS = 2500;

/** Opening the link only looks, since a chat app or a scanner may be doing it. */
export default function RacePage({ code }: { code: string }) {
  const live = useRace(code);
  const { race, error } = live;
  useTitle(`Race ${code.toUpperCase()}`);
  const wasIn = useRef(false);
  wasIn.current ||= Boolean(race?.joined);

  if (wasIn.current && hadLogin.value && me.value?.username === null) {
    return (
      <Refused title="Your login has ended">
        <LinkButton kind="primary" href={authLink("login")}>
          Log in
        </LinkButton>
      </Refused>
    );
  }
  if (error && !isPassing(error)) return <Refused title="No such race" error={error} />;
  if (!race)
    return <Waiting title="Race" doing="Finding the race" error={error} onRetry={live.reload} />;
  if (race.removed) return <Refused title="The host has removed you from this race" />;
  if (race.closed && !race.starts_at && race.number === 1) {
    return <Refused title="This race has finished" />;
  }
  if (race.joined || race.closed) return <Stage race={race} show={live.show} />;
  return <Joining race={race} show={live.show} />;
}

function Stage({ race, show }: { race: Race; show: LiveRace["show"] }) {
  useCommentary(race);
  const { state, number } = race;
  const own = ownPart(race);
  // The number of the race whose podium stays in view until the player asks for the next.
  const followed = useRef(0);
  if (race.starts_at) followed.current = number;
  const [watched, setWatched] = useState(0);
  const isAtTable = state === "racing" && race.game !== null && watched !== number;
  const isCelebrating = useLingering(isAtTable && own?.status !== "forfeited");

  if (state === "countdown") return <Countdown race={race} />;
  const staysAtTable = isAtTable || (isCelebrating && state === "over" && own?.status === "won");
  if (staysAtTable && race.game && own?.status !== "forfeited") {
    return (
      <RaceTable key={race.game} race={race} game={race.game} onWatch={() => setWatched(number)} />
    );
  }
  if (state === "racing") return <Sidelines race={race} />;
  const lastRun = race.starts_at ? number : number - 1;
  if (state === "lobby" && (followed.current !== lastRun || !lastRun || own?.ready)) {
    return <Lobby race={race} show={show} />;
  }
  return (
    <Results code={race.code} number={lastRun}>
      {race.closed ? (
        <>
          <p class="soft small">This race has finished, and its lobby is closed.</p>
          <LinkButton kind="primary" href="/races" large>
            New race
          </LinkButton>
        </>
      ) : (
        <Rematch race={race} show={show} />
      )}
    </Results>
  );
}

/** True while `holds` is, and for a moment after. */
function useLingering(holds: boolean): boolean {
  const [held, setHeld] = useState(holds);
  useEffect(() => {
    const timer = setTimeout(() => setHeld(holds), holds ? 0 : CELEBRATION_MS);
    return () => clearTimeout(timer);
  }, [holds]);
  return holds || held;
}
