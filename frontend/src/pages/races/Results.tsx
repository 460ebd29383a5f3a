import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isTemporary } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { authLink, maySignUp } from "../../session/login";
import { me } from "../../session/me";
import { announce } from "../../table/speech";
import { LinkButton } from "../../ui/Button";
import { isolate, ordinal } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { ProgressChart, type ProgressLine } from "../common/ProgressChart";
import { Avatar } from "../common/players";
import { Waiting } from "../play/Screen";
import { Racers, RaceScreen, Refused } from "./RaceScreen";
import { fetchResult, gameName, inOrder, outcome, type Race, type Racer, raceLink } from "./races";

/** The first three, as a picture. The list beside it says the same to screen readers. */
function Podium({ race }: { race: Race }) {
  const best = inOrder(race.players).filter(
    ({ place, status, how_far }) => place === 1 || (place && how_far > 0 && status !== "forfeited"),
  );
  if (!best.length) return null;
  return (
    <div class="podium figures" aria-hidden="true">
      {best.slice(0, 3).map((racer) => (
        <div key={racer.id} data-place={racer.place}>
          {racer.place === 1 && <Icon name="crown" />}
          <Avatar name={racer.name} />
          <bdi>{racer.name}</bdi>
          <div class="podium-step" data-place={racer.place}>
            <b>{racer.place}</b>
            {outcome(racer)}
            {racer.too_fast && <small>{t`Too fast`}</small>}
          </div>
        </div>
      ))}
    </div>
  );
}

function verdict({ players }: Race): string {
  const [first] = inOrder(players);
  const own = players.find(({ mine }) => mine);
  if (players.every(({ status }) => status === "forfeited")) return t`Everyone resigned`;
  if (!first?.place) return t`Nobody came first`;
  if (own?.place && own !== first && own.status !== "forfeited") {
    return t({
      message: `You came ${{ place: ordinal(own.place) }}`,
      comment: "place is an ordinal: 2nd.",
    });
  }
  const name = isolate(first.name);
  if (first.status !== "won") return first.mine ? t`You came first` : t`${name} came first`;
  return first.mine ? t`You won the race` : t`${name} won the race`;
}

/** Someone who did not finish was still there at the end, so their line runs on to it. */
function lineOf({ name, mine, status, progress }: Racer, race: Race): ProgressLine {
  const points = progress.map(([at_ms = 0, how_far = 0]) => ({ at_ms, how_far }));
  if (status === "unfinished" && race.starts_at && race.ends_at) {
    const at_ms = Date.parse(race.ends_at) - Date.parse(race.starts_at);
    points.push({ at_ms, how_far: points.at(-1)?.how_far ?? 0 });
  }
  return { name, mine, points };
}

function OwnGame({ race }: { race: Race }) {
  const status = race.players.find(({ mine }) => mine)?.status;
  if (!race.game) return null;
  return (
    <>
      {status === "won" ? (
        <LinkButton icon="review" href={`/game/${race.game}/review`}>
          {t`Review your game`}
        </LinkButton>
      ) : (
        <LinkButton icon="cards" href={`/game/${race.game}`}>
          {status === "unfinished" ? t`Continue your game` : t`Open your game`}
        </LinkButton>
      )}
      {me.value?.username === null && maySignUp() && (
        <p class="soft small">
          <Trans>
            <a href={authLink("signup")}>Sign up</a> to race under your own name and keep your
            record.
          </Trans>
        </p>
      )}
    </>
  );
}

function Score({ race }: { race: Race }) {
  return (
    <section class="panel stack">
      <h2>
        {plural(
          { races: race.number },
          { one: "Score after # race", other: "Score after # races" },
        )}
      </h2>
      <ol class="racers figures">
        {race.scores.map(({ id, name, score }) => (
          <li key={id}>
            <span class="racer-text">
              <bdi>{name}</bdi>
            </span>
            <strong>{plural({ points: score }, { one: "# point", other: "# points" })}</strong>
          </li>
        ))}
      </ol>
      <p class="soft small">
        {t`A point for each player you finish ahead of, unless you resign or make no move.`}
      </p>
    </section>
  );
}

interface Props {
  code: string;
  number: number;
  /** What to do next. */
  children?: ComponentChildren;
}

export function Results({ code, number, children }: Props) {
  const { data: race, error, reload } = useQuery(() => fetchResult(code, number), [code, number]);
  const words = race && verdict(race);
  useEffect(() => {
    if (words) announce(`${t`The race is over.`} ${words}.`);
  }, [words]);
  if (error && !isTemporary(error)) return <Refused title={t`No results here`} error={error} />;
  if (!race) return <Waiting title={t`Race`} doing={t`Loading`} error={error} onRetry={reload} />;

  const hasRun = race.players.some(({ mine }) => mine);
  const replay = ({ id, name, replayable }: Racer) =>
    hasRun &&
    replayable && (
      <a
        class="button quiet round"
        href={raceLink(code, number, id)}
        aria-label={t({ message: `Replay ${name}'s game`, comment: "Watch its recording." })}
      >
        <Icon name="play" />
      </a>
    );
  return (
    <RaceScreen title={t`Results`} note={gameName(race)} footer={children} sudden>
      <div class="stack">
        <section class="panel stack">
          <h2 class="race-verdict">{words}</h2>
          <Podium race={race} />
          <Racers race={race} after={replay} />
          <OwnGame race={race} />
        </section>
      </div>
      <div class="stack">
        <section class="panel stack">
          <h2>
            {t({
              message: "The race over time",
              comment: "The title of a chart of each racer's progress.",
            })}
          </h2>
          <ProgressChart lines={inOrder(race.players).map((racer) => lineOf(racer, race))} />
        </section>
        {number > 1 && <Score race={race} />}
      </div>
    </RaceScreen>
  );
}
