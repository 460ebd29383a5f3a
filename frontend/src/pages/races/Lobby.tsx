import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { api, type Schemas, unwrap } from "../../api/client";
import { fullName, shortName } from "../../rules/variants";
import { hasPlayed, setPreference } from "../../session/preferences";
import { Button, IconButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { isolate } from "../../ui/format";
import { share } from "../../ui/share";
import { attempt } from "../../ui/Toasts";
import { lessonsFor } from "../common/lessons";
import { Avatar } from "../common/players";
import { GameChoice } from "./RaceButtons";
import { LeaveButton, RaceScreen } from "./RaceScreen";
import {
  everyone,
  gameName,
  MAX_PLAYERS,
  ownPart,
  postRaceAction,
  present,
  type Race,
  type Racer,
  raceLink,
} from "./races";
import type { RaceProps } from "./useRace";

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t`The link as a QR code`}
    >
      <path d={squares.join("")} />
    </svg>
  );
}

/** Three ways to bring someone in: a link to send, a code to say, and a picture to scan. */
function Invitation({ race }: { race: Race }) {
  const [isEnlarged, setIsEnlarged] = useState(false);
  const link = location.origin + raceLink(race.code);
  return (
    <section class="panel race-invitation" aria-label={t`Invite friends`}>
      <div>
        <h2 class="eyebrow">{t`Race code`}</h2>
        <p class="race-code" translate={false}>
          {race.code}
        </p>
        <Button
          kind={race.players.length < 2 ? "primary" : "plain"}
          icon="share"
          onClick={() =>
            share(
              `${t`Race me at ${{ game: shortName(race.variant) }}: same deal, same start.`}\n${link}`,
            )
          }
        >
          {t`Send link`}
        </Button>
      </div>
      <button type="button" aria-label={t`Enlarge the QR code`} onClick={() => setIsEnlarged(true)}>
        <QrCode text={link} />
      </button>
      <p class="race-link soft small" translate={false}>
        {link}
      </p>
      {isEnlarged && (
        <Dialog title={t`Scan to join`} onClose={() => setIsEnlarged(false)}>
          <QrCode text={link} />
        </Dialog>
      )}
    </section>
  );
}

/** A newcomer reads the lessons' rules here, since playing them would mean leaving the lobby. */
function Lessons({ race }: { race: Race }) {
  if (hasPlayed()) return null;
  const lessons = lessonsFor(race.variant).filter(({ trap }) => !trap);
  return (
    <section class="panel stack">
      <h2>{t`How to play`}</h2>
      {lessons.map(({ rule }) => (
        <p key={rule}>{rule}</p>
      ))}
      <Button onClick={() => setPreference("seen_intro", true)}>{t`OK`}</Button>
    </section>
  );
}

function noteOn({ mine, host, presence, ready, score }: Racer, race: Race): string {
  const notes = [
    mine && t`You`,
    host && t({ message: "Host", comment: "The player who starts the race." }),
    presence === "away" &&
      t({ message: "Away", comment: "Beside a player who is not on the race's page." }),
    ready &&
      !host &&
      presence === "here" &&
      t({ message: "Ready", comment: "Beside a player who is ready to race." }),
    race.number > 1 && plural({ points: score }, { one: "# point", other: "# points" }),
  ];
  return notes.filter(Boolean).join(" · ");
}

function Players({ race, show }: RaceProps) {
  const [removing, setRemoving] = useState<Racer>();
  const remove = (player: number) => {
    const params = { path: { code: race.code, player } };
    setRemoving(undefined);
    attempt(() => show(unwrap(api.DELETE("/api/v1/races/{code}/players/{player}", { params }))));
  };
  return (
    <section class="panel stack">
      <div class="spread">
        <h2>{t`Who is here`}</h2>
        {!race.solo && (
          <span class="soft small">{t`${{ count: race.players.length }} of ${{ total: MAX_PLAYERS }}`}</span>
        )}
      </div>
      <ul class="racers">
        {race.players.map((player) => (
          <li key={player.id} data-away={player.presence === "away" || undefined}>
            <Avatar name={player.name} />
            <span class="racer-text">
              <bdi>{player.name}</bdi> <span class="soft small">{noteOn(player, race)}</span>
            </span>
            {ownPart(race)?.host && !player.mine && !race.solo && (
              <IconButton
                icon="close"
                label={t`Remove ${{ name: player.name }}`}
                onClick={() => setRemoving(player)}
              />
            )}
          </li>
        ))}
      </ul>
      {race.players.some(({ presence }) => presence === "away") && (
        <p class="soft small">{t`A race starts without those who are away.`}</p>
      )}
      {race.joined && race.players.length < 2 && (
        <p class="soft small">
          {race.members_only ? t`Only the league's members can join.` : t`Friends need no account.`}{" "}
          <Trans>
            Is nobody here? <a href="/races">Race the computer</a>.
          </Trans>
        </p>
      )}
      {race.number > 1 && (
        <a href={raceLink(race.code, race.number - 1)}>{t`The last race's results`}</a>
      )}
      {removing && (
        <Confirm
          title={t`Remove ${{ name: isolate(removing.name) }}?`}
          action={t`Remove`}
          danger
          onConfirm={() => remove(removing.id)}
          onClose={() => setRemoving(undefined)}
        >
          {t`This player will not be able to join this race again.`}
        </Confirm>
      )}
    </section>
  );
}

/** For someone who has the link and no seat. */
export function Joining({ race, show }: RaceProps) {
  const [busy, setBusy] = useState(false);
  const players = everyone(race).filter(({ presence }) => presence !== "left");
  const isOn = race.state === "countdown" || race.state === "racing";
  const join = async () => {
    setBusy(true);
    await attempt(() => show(postRaceAction(race.code, "join")));
    setBusy(false);
  };
  const footer =
    players.length < MAX_PLAYERS ? (
      <Button kind="primary" icon="flag" large busy={busy} onClick={join}>
        {isOn ? t`Join the next race` : t`Join the race`}
      </Button>
    ) : (
      <p class="beside soft small">{t`This race is full. You can join when someone leaves.`}</p>
    );
  return (
    <RaceScreen
      title={t({ message: "Race", comment: "A noun: a page's title." })}
      note={gameName(race)}
      footer={footer}
    >
      <div class="stack race-alone">
        <section class="panel stack">
          <h2>{isOn ? t`A race has started` : t`You are invited to a race`}</h2>
          <p class="soft">
            {t`Everyone gets the same deal at the same moment, and the first to win comes first.`}
            {!race.members_only && ` ${t`You need no account.`}`}
          </p>
        </section>
        <Players race={{ ...race, players }} show={show} />
      </div>
    </RaceScreen>
  );
}

export function Lobby({ race, show }: RaceProps) {
  const [busy, setBusy] = useState(false);
  const { code, variant, grade, players } = race;
  const host = players.find((player) => player.host);
  const choose = (body: Schemas["RaceChoiceRequest"]) =>
    attempt(() =>
      show(unwrap(api.PUT("/api/v1/races/{code}", { params: { path: { code } }, body }))),
    );
  const start = async () => {
    setBusy(true);
    await attempt(() => show(postRaceAction(code, "start")));
    setBusy(false);
  };
  const footer = (
    <>
      <LeaveButton code={code} />
      {host?.mine && present(race).length > 1 ? (
        <Button kind="primary" icon="flag" large busy={busy} onClick={start}>
          {t`Start the race`}
        </Button>
      ) : (
        <p class="beside soft small">
          {host?.mine
            ? t`Waiting for a second player…`
            : host
              ? t`Waiting for ${{ name: isolate(host.name) }} to start…`
              : t`Waiting for the host to start…`}
        </p>
      )}
    </>
  );
  const isFixed = players.some(({ kind }) => kind === "recording");
  return (
    <RaceScreen
      title={race.number > 1 ? t`Rematch` : t`Race`}
      note={gameName(race)}
      footer={footer}
    >
      <div class="stack">
        {!host?.mine && <Lessons race={race} />}
        {!race.solo && <Invitation race={race} />}
        <Players race={race} show={show} />
      </div>
      <div class="stack">
        <section class="panel stack">
          <h2>{host?.mine && !isFixed ? t`Choose the game` : fullName(variant)}</h2>
          {host?.mine && !isFixed && (
            <GameChoice choice={{ variant, grade: grade ?? undefined }} onChange={choose} />
          )}
          <p class="soft small">
            {t`Everyone gets the same winnable deal at the same moment. You can undo moves, but there are no hints. After the first win the others have 3 minutes.`}{" "}
            <a href={`/learn/${variant}`}>{t`How to play`}</a>
          </p>
        </section>
        {host?.mine && <Lessons race={race} />}
      </div>
    </RaceScreen>
  );
}
