/** Which frame of a recorded game is showing, and when the next one is due. */

import { plural, t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { parseMove } from "../rules/moves";
import { type Position, parsePosition } from "../rules/position";
import type { Variant } from "../rules/variants";
import { moveName } from "./speech";

/** A position of a recorded game, with the action that led to it. */
export interface Frame {
  position: string;
  foundations: number[];
  action?: string | null;
  at_ms?: number | null;
}

export const SPEEDS = [1, 2, 4, 8];
/** The pace of frames that were never timed, such as the solver's. */
const UNTIMED_MS = 900;
/** A player who walked away is not waited for. */
const LONGEST_WAIT_MS = 30_000;

export interface Playback {
  frames: readonly Frame[];
  index: number;
  position: Position;
  playing: boolean;
  speed: number;
  seek: (index: number) => void;
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

export function gapAfter(frames: readonly Frame[], index: number): number {
  const next = frames[index + 1]?.at_ms;
  if (typeof next !== "number") return UNTIMED_MS;
  return Math.min(next - (frames[index]?.at_ms ?? 0), LONGEST_WAIT_MS);
}

const ACTION_NAMES: Record<string, string | undefined> = {
  start: t({ message: "Start", context: "first position of a replay" }),
  finish: t`Auto complete`,
  undo: t({ message: "Undo", context: "a step of a replay" }),
  redo: t({ message: "Redo", context: "a step of a replay" }),
  restart: t({ message: "Restart", context: "a step of a replay" }),
  pause: t({ message: "Pause", context: "a step of a replay" }),
  resume: t({ message: "Resume", context: "a step of a replay" }),
  break: t({ message: "Break", comment: "A noun: a rest from a timed game." }),
  resign: t({ message: "Resign", context: "a step of a replay" }),
};

export function actionName({ action }: Frame): string {
  const move = parseMove(action ?? "");
  if (move) return moveName(move);
  const [verb = "", count] = (action || "start").split(":");
  return count
    ? plural({ moves: Number(count) }, { one: "Undo # move", other: "Undo # moves" })
    : (ACTION_NAMES[verb] ?? verb);
}

export function usePlayback(
  variant: Variant,
  frames: readonly Frame[],
  autoplay = false,
): Playback {
  const [index, setIndex] = useState(0);
  const [wantsPlay, setWantsPlay] = useState(autoplay);
  const [speed, setSpeed] = useState(1);
  const last = frames.length - 1;
  const playing = wantsPlay && index < last;
  const { position: text = "", foundations } = frames[index] ?? {};
  const position = useMemo(() => parsePosition(variant, text, foundations), [variant, text]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => setIndex(index + 1), gapAfter(frames, index) / speed);
    return () => clearTimeout(timer);
  }, [playing, index, speed]);

  const seek = (to: number) => {
    setWantsPlay(false);
    setIndex(Math.max(0, Math.min(to, last)));
  };
  const toggle = () => {
    if (index === last) setIndex(0);
    setWantsPlay(!playing);
  };
  return { frames, index, position, playing, speed, seek, toggle, setSpeed };
}
