import { plural, t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { isTemporary } from "../../api/client";
import { authLink } from "../../session/login";
import { hadLogin, me } from "../../session/me";
import { playSound } from "../../table/effects";
import { announce } from "../../table/speech";
import { Button, LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { attempt } from "../../ui/Toasts";
import { Waiting } from "../play/Screen";
import { Joining, Lobby } from "./Lobby";
import { LeaveButton, RaceScreen, Refused } from "./RaceScreen";
import { RaceTable, Spectator } from "./RaceTable";
import { Results } from "./Results";
import {
  codeIn,
  gameName,
  listRacers,
  ownPart,
  postRaceAction,
  present,
  type Race,
  raceLink,
  useSecondsUntil,
} from "./races";
import { type RaceProps, useAnnouncements, useRace } from "./useRace";

function Countdown({ race }: { race: Race }) {
  const seconds = Math.max(0, useSecondsUntil(race.starts_at));
  useEffect(
    () =>
      announce(
        plural(seconds, {
          one: "The race starts in # second.",
          other: "The race starts in # seconds.",
        }),
      ),
    [],
  );
  useEffect(() => {
    if (seconds > 0 && seconds <= 3) playSound("home");
  }, [seconds]);
  const rivals = listRacers(race.players.filter(({ mine }) => !mine).map(({ name }) => name));
  const isIn = ownPart(race)?.status === "racing";
  return (
    <RaceScreen title={t`Get ready`} note={gameName(race)}>
      <div class="race-alone race-countdown">
        <p role="timer" translate={false}>
          <span key={seconds}>
            {seconds ||
              t({
                message: "Go",
                comment: "Ends a countdown: 3, 2, 1, Go. Very large, so keep it short.",
              })}
          </span>
        </p>
        <p>
          {isIn
            ? t`You against ${{ names: rivals }}`
            : t`This race is just starting. You are in the next.`}
        </p>
      </div>
    </RaceScreen>
  );
}

/** The host's tap starts the next race. Anyone else's asks for it. */
function Rematch({ race, show }: RaceProps) {
  const [busy, setBusy] = useState(false);
  const { code } = race;
  const isHost = ownPart(race)?.host;
  const keen = race.state === "lobby" ? present(race).filter(({ ready }) => ready) : [];
  const names = listRacers(keen.map(({ name }) => name));
  const rematch = async () => {
    const next = await postRaceAction(code, "rematch");
    return isHost && present(next).length > 1 ? postRaceAction(code, "start") : next;
  };
  const press = (request: () => Promise<Race>) => async () => {
    setBusy(true);
    await attempt(() => show(request()));
    setBusy(false);
  };
  return (
    <>
      {keen.length > 0 && (
        <p class="small" role="status">
          {keen.length > 1
            ? t({
                message: `${names} want a rematch.`,
                comment: "names lists two or more players.",
              })
            : t`${{ name: names }} wants a rematch.`}
        </p>
      )}
      <LeaveButton code={code} />
      {isHost && !race.solo && (
        <Button busy={busy} onClick={press(() => postRaceAction(code, "rematch"))}>
          {t({
            message: "Lobby",
            comment: "A short button: the page where players gather before a race.",
          })}
        </Button>
      )}
      <Button kind="primary" icon="restart" large busy={busy} onClick={press(rematch)}>
        {t({ message: "Rematch", comment: "Another race with the same players. Keep it short." })}
      </Button>
    </>
  );
}

/** How long the won table stays in view before the results. */
const CELEBRATION_MS = 2500;

/** Opening the link only looks, since a chat app or a scanner may be doing it. */
export default function RacePage(path: { code: string }) {
  const code = codeIn(path.code);
  const { route } = useLocation();
  useEffect(() => {
    if (code !== path.code) route(raceLink(code), true);
  }, [path.code]);
  const live = useRace(code);
  const { race, error } = live;
  useTitle(
    t({
      message: `Race ${{ code: code.toUpperCase() }}`,
      comment: "A page's title. Race is a noun.",
    }),
  );
  const wasIn = useRef(false);
  wasIn.current ||= Boolean(race?.joined);

  if (wasIn.current && hadLogin.value && me.value?.username === null) {
    return (
      <Refused title={t`Your login has ended`}>
        <LinkButton kind="primary" href={authLink("login")}>
          {t`Log in`}
        </LinkButton>
      </Refused>
    );
  }
  if (error && !isTemporary(error)) return <Refused title={t`No such race`} error={error} />;
  if (!race)
    return (
      <Waiting title={t`Race`} doing={t`Finding the race`} error={error} onRetry={live.reload} />
    );
  if (race.removed) return <Refused title={t`The host has removed you from this race`} />;
  if (race.closed && !race.starts_at && race.number === 1) {
    return <Refused title={t`This race has finished`} />;
  }
  if (race.joined || race.closed) return <Stage race={race} show={live.show} />;
  return <Joining race={race} show={live.show} />;
}

function Stage({ race, show }: RaceProps) {
  useAnnouncements(race);
  const { state, number } = race;
  const own = ownPart(race);
  // The number of the race whose podium stays in view until the player asks for the next.
  const followed = useRef(0);
  if (race.starts_at) followed.current = number;
  const [watched, setWatched] = useState(0);
  const isAtTable = state === "racing" && race.game !== null && watched !== number;
  const isCelebrating = useDelayedOff(isAtTable && own?.status !== "forfeited");

  if (state === "countdown") return <Countdown race={race} />;
  const staysAtTable = isAtTable || (isCelebrating && state === "over" && own?.status === "won");
  if (staysAtTable && race.game && own?.status !== "forfeited") {
    return (
      <RaceTable
        key={race.game}
        race={race}
        show={show}
        game={race.game}
        onWatch={() => setWatched(number)}
      />
    );
  }
  if (state === "racing") return <Spectator race={race} show={show} />;
  const lastRun = race.starts_at ? number : number - 1;
  if (state === "lobby" && (followed.current !== lastRun || !lastRun || own?.ready)) {
    return <Lobby race={race} show={show} />;
  }
  return (
    <Results code={race.code} number={lastRun}>
      {race.closed ? (
        <>
          <p class="soft small">{t`This race has finished, and its lobby is closed.`}</p>
          <LinkButton kind="primary" href="/races" large>
            {t`New race`}
          </LinkButton>
        </>
      ) : (
        <Rematch race={race} show={show} />
      )}
    </Results>
  );
}

/** True while `holds` is, and for a moment after. */
function useDelayedOff(holds: boolean): boolean {
  const [held, setHeld] = useState(holds);
  useEffect(() => {
    const timer = setTimeout(() => setHeld(holds), holds ? 0 : CELEBRATION_MS);
    return () => clearTimeout(timer);
  }, [holds]);
  return holds || held;
}
