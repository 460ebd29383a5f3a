/** Compares the player's daily game with a league mate's. */

import { ph, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import type { Clock } from "../../game/session";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatPercent, isolate } from "../../ui/format";
import { Select } from "../../ui/forms";
import {
  type Board,
  type BoardName,
  canWatch,
  choosePaceMate,
  type Entry,
  paceMate,
  replayLink,
} from "../common/boards";
import { useLeagues } from "../common/lists";
import { ProgressChart } from "../common/ProgressChart";
import { howFarAt, type Point, useProgress } from "../common/progress";
import { STATE_NAMES } from "./Outcome";

type Mate = Schemas["Mate"];

const REFRESH_MS = 20_000;

/** Who in the player's leagues has begun a board, best first. A failed request gives nobody. */
function useMates({ date, variant }: BoardName): Mate[] {
  const leagues = String(useLeagues().map(({ id }) => id));
  const params = { path: { date, variant } };
  const load = async () =>
    leagues ? unwrap(api.GET("/api/v1/daily/{date}/{variant}/mates", { params })) : undefined;
  return useQuery(load, [date, variant, leagues]).data?.results ?? [];
}

/** Nothing until they have begun the board. */
function useMateProgress({ date, variant }: BoardName, username: string): Point[] | null {
  const params = { path: { date, variant, username } };
  const load = async () => ({
    username,
    ...(await unwrap(api.GET("/api/v1/daily/{date}/{variant}/mates/{username}", { params }))),
  });
  const { data } = useQuery(load, [date, variant, username], { everyMs: REFRESH_MS });
  return data?.username === username ? data.progress : null;
}

/** A win whose time is not to be compared with. */
function isUnrankedWin({ state, furthest }: Mate): boolean {
  return furthest === 100 && state !== "ranked";
}

function mateOption(mate: Mate) {
  const { username, state, furthest, elapsed_ms } = mate;
  const figure = furthest === 100 ? formatDuration(elapsed_ms) : formatPercent(furthest);
  const result = isUnrankedWin(mate) ? `${STATE_NAMES[state]} ${figure}` : figure;
  return { value: username, label: `${isolate(username)} (${result})` };
}

const LONGEST_NAME = 12;

interface PaceProps {
  board: BoardName;
  username: string;
  clock: Clock;
}

/** Where a league mate was when their clock showed this time. It goes inside the table's meter. */
export function PaceBar({ board, username, clock }: PaceProps) {
  const points = useMateProgress(board, username);
  const [, setTicks] = useState(0);
  const { elapsedMs, isRunning } = clock;
  useEffect(() => {
    const next = points?.find(({ at_ms }) => at_ms > elapsedMs);
    if (!next || !isRunning) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), next.at_ms - elapsedMs);
    return () => clearTimeout(timer);
  });
  if (!points) return null;
  const figure = howFarAt(points, elapsedMs);
  const letters = [...username];
  const name =
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : username;
  return (
    <>
      <div
        class="meter-track pace"
        role="progressbar"
        aria-label={t({
          message: `${{ name: username }} at this time`,
          comment: "A bar: how far that player was when their clock showed the same time.",
        })}
        aria-valuenow={figure}
      >
        <i style={{ scale: `${figure / 100} 1` }} />
      </div>
      <span class="pace" aria-hidden="true" translate={false}>
        <bdi>{name}</bdi>{" "}
        {figure === 100
          ? t({
              message: "won",
              comment: "Follows a player's name beside a progress bar. Keep it short.",
            })
          : formatPercent(figure)}
      </span>
    </>
  );
}

/** Shows nothing until there is someone to choose. */
export function PaceChoice({ board }: { board: BoardName }) {
  const options = useMates(board).map(mateOption);
  const chosen = paceMate();
  if (chosen && !options.some(({ value }) => value === chosen))
    options.push({ value: chosen, label: t`${{ name: isolate(chosen) }} (not played)` });
  if (!options.length) return null;
  return (
    <div class="pace-choice">
      <strong>{t`Compare while you play`}</strong>
      <Select
        label={t`Compare while you play`}
        options={[{ value: "", label: t({ message: "Off", context: "comparison" }) }, ...options]}
        value={chosen}
        onChange={choosePaceMate}
      />
      <p class="soft small">{t`A second bar shows how far this player was at the same time.`}</p>
    </div>
  );
}

interface Props {
  board: Board;
  entry: Entry;
}

function MateChart({ board, entry, mate: { username, state } }: Props & { mate: Mate }) {
  const mine = useProgress(entry.game, entry.furthest);
  const theirs = useMateProgress(board, username);
  const lines = [
    ...(mine ? [{ name: t`You`, mine: true, points: mine }] : []),
    ...(theirs ? [{ name: username, points: theirs }] : []),
  ];
  return (
    <>
      <ProgressChart lines={lines} />
      {canWatch(board, entry) && (state === "ranked" || state === "assisted") && (
        <LinkButton icon="play" href={replayLink(board, username)}>
          <span key={username}>
            <Trans>
              Watch <bdi>{ph({ name: username })}</bdi>'s win
            </Trans>
          </span>
        </LinkButton>
      )}
    </>
  );
}

/** The player's game beside a league mate's, if any has played the board. */
export function Comparison({ board, entry }: Props) {
  const mates = useMates(board);
  const [chosen, choose] = useState(paceMate);
  const mate =
    mates.find(({ username }) => username === chosen) ??
    mates.find((one) => !isUnrankedWin(one)) ??
    mates[0];
  if (!mate) return null;
  return (
    <section class="panel stack" aria-label={t`Comparison`}>
      <div class="spread wrap">
        <h2>{t`Comparison`}</h2>
        <Select
          label={t`Compare with`}
          options={mates.map(mateOption)}
          value={mate.username}
          onChange={choose}
        />
      </div>
      <MateChart board={board} entry={entry} mate={mate} />
    </section>
  );
}
