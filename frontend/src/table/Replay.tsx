/** The viewer and the controls for a recorded game. */

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Variant } from "../rules/variants";
import { Button, IconButton } from "../ui/Button";
import { formatDuration } from "../ui/format";
import { actionName, type Frame, type Playback, SPEEDS, usePlayback } from "./playback";
import { Table } from "./Table";

interface PlaybackBarProps {
  playback: Playback;
  /** Drawn along the slider in place of its plain track. */
  track?: ComponentChildren;
  /** Said of the action, and before it, since a narrow screen may cut the action short. */
  remark?: string;
  /** What the track shows at the current frame. */
  reading?: string;
}

/** Steps, scrubs and plays through a recorded game. */
export function PlaybackBar({ playback, track, remark, reading }: PlaybackBarProps) {
  const { frames, index, playing, speed, seek, toggle, setSpeed } = playback;
  const frame = frames[index];
  const last = frames.length - 1;
  const caption = [remark, frame && actionName(frame)].filter(Boolean).join(" · ");
  const nextSpeed = SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1;

  useLayoutEffect(() => {
    // The slider and the piles use the arrow keys themselves. Anywhere else they step.
    const onKeyDown = ({ key, target, defaultPrevented, altKey }: KeyboardEvent) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const isTaken = defaultPrevented || altKey || target instanceof HTMLInputElement;
      if (step && !isTaken) seek(index + step);
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [index]);

  return (
    <section
      class="transport night"
      aria-label={t({ message: "Playback", comment: "The controls of a replay." })}
    >
      <p class="transport-caption">
        <span key={caption}>{caption}</span>
        <span class="soft figures" translate={false}>
          {typeof frame?.at_ms === "number" && `${formatDuration(frame.at_ms)} · `}
          {index} / {last}
        </span>
      </p>
      {reading && (
        <p key={reading} class="transport-reading soft">
          {reading}
        </p>
      )}
      <div class="transport-slider">
        <div class="transport-track">
          {track ?? (
            <i class="transport-played" style={{ width: `${(100 * index) / (last || 1)}%` }} />
          )}
        </div>
        <input
          type="range"
          aria-label={t({ message: "Timeline", comment: "The slider of a replay." })}
          aria-valuetext={[t`Step ${index} of ${last}: ${caption}`, reading]
            .filter(Boolean)
            .join(". ")}
          min={0}
          max={last}
          value={index}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="transport-buttons">
        <IconButton icon="first" label={t`To the start`} onClick={() => seek(0)} />
        <IconButton
          icon="previous"
          label={t({ message: "Step back", comment: "A button of a replay." })}
          onClick={() => seek(index - 1)}
        />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? t`Pause` : t({ message: "Play", context: "start a replay" })}
          onClick={toggle}
        />
        <IconButton icon="next" label={t`Step forward`} onClick={() => seek(index + 1)} />
        <IconButton icon="last" label={t`To the end`} onClick={() => seek(last)} />
        <Button kind="quiet" aria-label={t`Speed ${speed}×`} onClick={() => setSpeed(nextSpeed)}>
          <span translate={false}>{speed}×</span>
        </Button>
      </div>
    </section>
  );
}

interface ReplayProps {
  variant: Variant;
  frames: readonly Frame[];
  autoplay?: boolean;
  /** Drawn at the table's edge. */
  beside?: (frame?: Frame) => ComponentChildren;
}

/** A recorded game, filling its parent. Timed frames play at the pace they were played. */
export function ReplayViewer({ variant, frames, autoplay, beside }: ReplayProps) {
  const playback = usePlayback(variant, frames, autoplay);
  return (
    <div class="replay felt">
      <Table position={playback.position} silent={playback.playing}>
        {beside?.(frames[playback.index])}
      </Table>
      <PlaybackBar playback={playback} />
    </div>
  );
}
