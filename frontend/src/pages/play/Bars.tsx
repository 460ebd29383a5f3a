/** The bars above and below the cards. */

import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connection } from "../../api/connection";
import { useModule } from "../../api/useQuery";
import type { Clock } from "../../game/session";
import { shortName } from "../../rules/variants";
import { preferences } from "../../session/preferences";
import { announce } from "../../table/speech";
import { Button, IconButton } from "../../ui/Button";
import { formatDuration, formatPercent } from "../../ui/format";
import { Icon, type IconName } from "../../ui/Icon";
import { paceMate } from "../common/boards";
import { dealName, VERDICT_NAMES } from "../common/deals";
import type { Controls } from "./controls";
import { Heading } from "./Screen";

interface Props {
  controls: Controls;
}

interface Note {
  text: string;
  icon?: IconName;
  tone?: "good" | "bad" | "warning";
}

const VERDICT_LOOKS = {
  winnable: { icon: "check", tone: "good" },
  lost: { icon: "close", tone: "bad" },
  unknown: { icon: "help", tone: "warning" },
} as const;

/** The line under the title: the most urgent status, or else the deal's name. */
function noteFor({ session, help, isAssisted }: Controls): Note {
  if (session.problem.value) return { text: t`Not saved yet`, icon: "offline", tone: "warning" };
  if (connection.value === "offline") return { text: t`Offline`, icon: "offline", tone: "warning" };
  if (connection.value === "down")
    return { text: t`Site not answering`, icon: "offline", tone: "warning" };
  const live = help.liveVerdict.value;
  if (live?.state === "thinking")
    return {
      text: t({
        message: "Checking…",
        comment: "The coach is finding out if the game can be won.",
      }),
      icon: "clock",
    };
  if (live) {
    const verdict = live.state === "ready" ? live.hint.verdict : "unknown";
    return { text: VERDICT_NAMES[verdict], ...VERDICT_LOOKS[verdict] };
  }
  return { text: isAssisted.value ? t`With help` : dealName(session.game.value) };
}

export function GameHeading({ controls, banner }: Props & { banner?: ComponentChildren }) {
  const { text, icon, tone } = noteFor(controls);
  useEffect(() => tone && announce(`${text}.`), [text]);
  return (
    <Heading title={shortName(controls.session.game.value.variant)}>
      {banner ?? (
        <p key={text} class="game-note" data-tone={tone}>
          {icon && <Icon name={icon} />}
          {text}
        </p>
      )}
    </Heading>
  );
}

export function Time({ clock }: { clock: Clock }) {
  const [, setTicks] = useState(0);
  const { elapsedMs, isRunning } = clock;
  useEffect(() => {
    if (!isRunning) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), 1000 - (elapsedMs % 1000));
    return () => clearTimeout(timer);
  });
  // A timer is not a live region, so screen readers give the time only when asked.
  return (
    <span role="timer" translate={false}>
      {formatDuration(elapsedMs)}
    </span>
  );
}

function clockButton({ session, canPause }: Controls): [IconName, string] {
  if (session.isConcealed.value)
    return ["play", t({ message: "Resume", comment: "A button: go on after a pause." })];
  if (canPause.value) return ["pause", t({ message: "Pause", comment: "A button." })];
  return [
    "cup",
    plural({ breaks: session.play.value.breaksLeft }, { other: "Take a break (# left)" }),
  ];
}

export function movesLabel(moves: number): string {
  return t({
    message: plural(moves, { one: "Move", other: "Moves" }),
    comment: "A label under the number. Keep it short.",
  });
}

export function StatusBar({ controls }: Props) {
  const { session } = controls;
  const { moves } = session.play.value;
  const [icon, label] = clockButton(controls);
  return (
    <div class="game-status night">
      <dl class="figures">
        {!preferences.value.hide_clock && (
          <div>
            <dt>{t({ message: "Time", comment: "How long a game took. Keep it short." })}</dt>
            <dd>
              <Time clock={session.clock} />
            </dd>
          </div>
        )}
        <div>
          <dt>{movesLabel(moves)}</dt>
          <dd class="game-moves" translate={false}>
            {moves}
          </dd>
        </div>
      </dl>
      {(controls.canPause.value || controls.hasBreaks.value) && (
        <IconButton icon={icon} label={label} onClick={controls.togglePause} />
      )}
      <IconButton icon="menu" label={t`Menu`} onClick={() => controls.show("menu")} />
    </div>
  );
}

/** Undo is nearest the thumb, and its only neighbour is Redo, so that a miss costs nothing. */
export function ActionBar({ controls }: Props) {
  const { depth, trail } = controls.session.play.value;
  const isOver = !controls.isPlaying.value;
  const isStill = !controls.canMove.value;
  return (
    <div class="game-actions night">
      {controls.session.game.value.may_get_help && (
        <Button kind="quiet" icon="hint" busy={isOver} onClick={controls.hint}>
          {t({ message: "Hint", comment: "Four buttons share 320 px: keep it short." })}
        </Button>
      )}
      <Button
        kind="quiet"
        icon="eye"
        aria-pressed={controls.showsMoves.value}
        busy={isStill}
        onClick={controls.toggleMoves}
      >
        {t({ message: "Show moves", comment: "Four buttons share 320 px: keep it short." })}
      </Button>
      <Button
        kind="quiet"
        icon="redo"
        busy={isStill || depth === trail.length}
        onClick={controls.redo}
      >
        {t({ message: "Redo", comment: "Four buttons share 320 px: keep it short." })}
      </Button>
      <Button icon="undo" busy={isStill || depth === 0} onClick={controls.undo}>
        {t({ message: "Undo", comment: "Four buttons share 320 px: keep it short." })}
      </Button>
    </div>
  );
}

/** Bars for how far the game is, the furthest that it has been, and a league mate's pace. */
export function Meter({ controls }: { controls: Controls }) {
  const { howFar, furthest, game, clock } = controls.session;
  const { daily } = game.value;
  const mate = daily && controls.isPlaying.value && paceMate();
  // biome-ignore lint/style/noRestrictedImports: loaded on demand, for this kind of game only
  const pace = useModule(() => import("../daily/Pace"), Boolean(mate));
  const [now, best] = [formatPercent(howFar.value), formatPercent(furthest.value)];
  return (
    <div class="meter night figures">
      <span aria-hidden="true" translate={false}>
        {now}
      </span>
      <div
        class="meter-track"
        role="progressbar"
        title={t`How far: the cards that are home or lie where they fit`}
        aria-label={t({
          message: "How far",
          comment: "A label: progress through a game, in percent.",
        })}
        aria-valuenow={howFar.value}
        aria-valuetext={
          furthest.value > howFar.value
            ? t({
                message: `${now}, and ${best} at best`,
                comment: "Percentages: how far the game is, and the furthest that it has been.",
              })
            : now
        }
      >
        <i class="furthest" style={{ scale: `${furthest.value / 100} 1` }} />
        <i style={{ scale: `${howFar.value / 100} 1` }} />
      </div>
      {mate && pace && <pace.PaceBar key={mate} board={daily} username={mate} clock={clock} />}
    </div>
  );
}
