/** A race in progress, for those who play and those who watch. */

import { ph, plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { connection } from "../../api/connection";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { parsePosition } from "../../rules/position";
import { Table } from "../../table/Table";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { formatDuration, isolate, ordinal } from "../../ui/format";
import { Loading } from "../../ui/States";
import { attempt } from "../../ui/Toasts";
import { GameScreen } from "../play/GamePage";
import { Heading, Waiting } from "../play/Screen";
import { openGame } from "../play/start";
import { LeaveButton, Racers, RaceScreen } from "./RaceScreen";
import {
  gameName,
  inOrder,
  outcome,
  ownPart,
  postRaceAction,
  type Race,
  type Racer,
  racerName,
  useSecondsUntil,
} from "./races";
import type { RaceProps } from "./useRace";

/** The time left shows once it is under this. */
const CLOSING_SECONDS = 180;

/** The strip has room for this many bars at a size that can be read. */
const STRIP_CELLS = 6;

function useSecondsLeft({ state, ends_at }: Race): number | undefined {
  const seconds = useSecondsUntil(state === "racing" ? ends_at : null);
  const isClosing = state === "racing" && seconds <= CLOSING_SECONDS + 1;
  return isClosing ? Math.min(seconds, CLOSING_SECONDS) : undefined;
}

function TimeLeft({ race }: { race: Race }) {
  const seconds = useSecondsLeft(race);
  if (seconds === undefined) return null;
  return (
    <span class="race-time-left figures" role="timer" translate={false}>
      {t({
        message: `${{ time: formatDuration(1000 * seconds) }} left`,
        comment: "Time that remains, such as 2:30. Keep it short.",
      })}
    </span>
  );
}

/** A race alone ends when its player is done, so it needs no offer. */
const offersEnd = ({ may_end, solo }: Race) => may_end && !solo;

function EndButton({ race, show }: RaceProps) {
  const end = () => attempt(() => show(postRaceAction(race.code, "end")));
  return (
    <Button kind="primary" icon="flag" onClick={end}>
      {t`End the race`}
    </Button>
  );
}

/**
 * A bar for each racer, in place of the table's title. In a crowd, only the player and the leaders
 * have one. Bars keep their order, to be easy to follow.
 */
function RacerBars({ race, onClick }: { race: Race; onClick: () => void }) {
  const { players } = race;
  const isClosing = useSecondsLeft(race) !== undefined;
  const ranked = inOrder(players);
  const own = ranked.find(({ mine }) => mine);
  const cells = STRIP_CELLS - Number(isClosing) - Number(offersEnd(race));
  const fits = players.length <= cells ? cells : Math.min(cells, STRIP_CELLS - 1);
  const leaders = ranked.filter(({ mine }) => !mine).slice(0, fits - 1);
  const shown = players.filter((racer) => racer.mine || leaders.includes(racer));
  const label = [
    own?.how_far &&
      t({
        message: `You are ${{ place: ordinal(ranked.indexOf(own) + 1) }} of ${{ total: players.length }}`,
        comment: "As in: You are 2nd of 5.",
      }),
    offersEnd(race) && t`You can end the race`,
    t`Show the race so far`,
  ];
  return (
    <button
      type="button"
      class="race-strip"
      aria-label={label.filter(Boolean).join(". ")}
      data-stale={["offline", "down"].includes(connection.value) || undefined}
      onClick={onClick}
    >
      {shown.map((racer) => (
        <span
          key={racer.id}
          class="race-bar"
          data-mine={racer.mine || undefined}
          data-status={racer.status}
          style={{ "--far": racer.how_far / 100 }}
          translate={false}
        >
          <bdi>{racerName(racer)}</bdi>
          <b>
            {racer.place
              ? ordinal(racer.place)
              : racer.status === "forfeited"
                ? t({
                    message: "out",
                    comment: "Under a racer who resigned. Five letters at most.",
                  })
                : racer.how_far}
          </b>
        </span>
      ))}
      {players.length > cells && fits < cells && (
        <span>
          {t({
            message: plural({ more: players.length - fits }, { one: "# more", other: "# more" }),
            comment: "More players. Keep it short.",
          })}
        </span>
      )}
      <TimeLeft race={race} />
      {offersEnd(race) && (
        <span class="race-time-left">
          {t({ message: "End race", comment: "A very small button." })}
        </span>
      )}
    </button>
  );
}

interface Props extends RaceProps {
  game: string;
  onWatch: () => void;
}

function AfterFinish({ race, show, onWatch }: Omit<Props, "game">) {
  const place = ownPart(race)?.place;
  if (!place) return null;
  return (
    <>
      <p>
        <Trans>
          You finished <strong>{ph({ place: ordinal(place) })}</strong>.
        </Trans>{" "}
        <TimeLeft race={race} />
      </p>
      {offersEnd(race) && <EndButton race={race} show={show} />}
      {race.state === "racing" && !race.may_end && (
        <Button kind="primary" icon="eye" large onClick={onWatch}>
          {t`Watch the others`}
        </Button>
      )}
    </>
  );
}

/** The ordinary table, with the race in place of its title. */
export function RaceTable({ race, show, game, onWatch }: Props) {
  const { data, error, reload } = useQuery(() => openGame(game), [game], { once: true });
  const [showsAll, setShowsAll] = useState(false);
  if (!data) return <Waiting title={t`Race`} doing={t`Dealing`} error={error} onRetry={reload} />;
  return (
    <>
      <GameScreen
        opened={data}
        banner={<RacerBars race={race} onClick={() => setShowsAll(true)} />}
        nextSteps={<AfterFinish race={race} show={show} onWatch={onWatch} />}
      />
      {showsAll && (
        <Dialog title={t`The race so far`} onClose={() => setShowsAll(false)}>
          {offersEnd(race) && (
            <>
              <p>{t`Nobody else is racing. An unfinished game can continue after the race.`}</p>
              <EndButton race={race} show={show} />
            </>
          )}
          <Racers race={race} />
          <TimeLeft race={race} />
        </Dialog>
      )}
    </>
  );
}

const TOPIC = "watched-table";

/** Events go to every racer, so they hold no cards. The position is fetched after each move. */
function TheirTable({ race, racer }: { race: Race; racer: Racer }) {
  const params = { path: { code: race.code, player: racer.id } };
  const { data } = useQuery(
    () => unwrap(api.GET("/api/v1/races/{code}/players/{player}/table", { params })),
    [],
    { topics: [TOPIC] },
  );
  const isBehind = data !== undefined && data.version < racer.version;
  useEffect(() => {
    if (isBehind) refresh(TOPIC);
  }, [isBehind, data, racer.version]);
  const position = useMemo(
    () => data && parsePosition(race.variant, data.position, data.foundations),
    [data?.position],
  );
  return position ? <Table position={position} silent /> : <Loading />;
}

function Watching({ race, rivals }: { race: Race; rivals: Racer[] }) {
  const racing = inOrder(rivals).filter(({ status }) => status === "racing");
  const [chosen, choose] = useState(racing[0]?.id);
  const watched = racing.find(({ id }) => id === chosen) ?? racing[0];
  const pressed = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    choose(watched?.id);
    pressed.current?.scrollIntoView({ inline: "nearest" });
  }, [watched?.id]);
  return (
    <main class="screen race-screen felt">
      <Heading
        title={t({
          message: `Watching ${{ name: isolate(watched?.name ?? "") }}`,
          comment: "A title: the player is watching this racer's game.",
        })}
      >
        <p>
          <TimeLeft race={race} />
        </p>
      </Heading>
      {watched && <TheirTable key={watched.id} race={race} racer={watched} />}
      <div class="race-rivals night">
        {rivals.map((racer) => (
          <button
            key={racer.id}
            ref={racer === watched ? pressed : undefined}
            type="button"
            class="race-bar"
            aria-pressed={racer === watched}
            disabled={racer.status !== "racing"}
            data-status={racer.status}
            style={{ "--far": racer.how_far / 100 }}
            onClick={() => choose(racer.id)}
          >
            <bdi>{racer.name}</bdi> <b>{outcome(racer)}</b>
          </button>
        ))}
      </div>
    </main>
  );
}

/** A race that is on, for someone who has won it, is out of it, or came late. */
export function Spectator({ race, show }: RaceProps) {
  const status = ownPart(race)?.status;
  const rivals = race.players.filter(({ mine, kind }) => !mine && kind === "person");
  if (status === "won" && !race.may_end) {
    return <Watching race={race} rivals={rivals} />;
  }
  const words =
    status === "won"
      ? t`You have finished.`
      : status === "forfeited"
        ? t`You resigned from this race.`
        : t`This race began without you.`;
  return (
    <RaceScreen
      title={t`The race has started`}
      note={gameName(race)}
      footer={
        <>
          <LeaveButton code={race.code} />
          {offersEnd(race) && <EndButton race={race} show={show} />}
        </>
      }
    >
      <section class="panel stack race-alone">
        <p>
          {words} {t`Stay here to play in the next race.`} <TimeLeft race={race} />
        </p>
        <Racers race={race} />
      </section>
    </RaceScreen>
  );
}
