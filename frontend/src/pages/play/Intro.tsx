import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { MiniTable } from "../../cards/MiniTable";
import type { GameSession } from "../../game/session";
import { VARIANTS } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { Button } from "../../ui/Button";

/** Its example is a table of its own: a move marked on the player's deal could lose the game. */
interface Lesson {
  title: string;
  text: string;
  example: ComponentProps<typeof MiniTable>;
}

export interface Intro extends Lesson {
  step: number;
  next: () => void;
}

const STEPS = 3;

const BURIED: Lesson = {
  title: "Buried cards can move",
  text: "Any face-up card goes on the next rank up in the other colour, however deep it lies.",
  example: {
    piles: ["2S 9H 4C", "TS"],
    moving: "9H",
    target: 1,
    label: "For example, a 9 of hearts under a 4 of clubs can go on the 10 of spades.",
  },
};

const CARRIED: Lesson = {
  title: "Everything on top comes along",
  text: "In order or not. Tap or click the card, or drag it to choose its place.",
  example: {
    piles: ["2S", "TS 9H 4C"],
    moving: "9H",
    label: "The 9 has moved onto the 10, and the 4 has come with it.",
  },
};

const HOME: Lesson = {
  title: "Send every card home",
  text: "Foundations go up by suit from the Ace. Undo is free, so try things.",
  example: { piles: ["9C AH", "H"], moving: "AH", target: 1, label: "An Ace starts a foundation." },
};

const RUNS: Lesson = {
  title: "Build four runs, King down to Ace",
  text: "A King can take an empty pile, or an Ace of the other colour. Undo is free.",
  example: { piles: ["KS QH JC", "KD QS JH"], label: "Two runs begin King, Queen, Jack." },
};

const finishIntro = () => setPreference("seen_intro", true);

/** A newcomer's three steps. They never show over a daily clock, and a move turns to the next. */
export function useIntro(session: GameSession): Intro | null {
  const { position, moves, status } = session.play.value;
  const [offset, setOffset] = useState(-moves);
  if (preferences.value.seen_intro || session.game.value.timed || status !== "playing") return null;
  const step = moves + offset;
  const lesson = [BURIED, CARRIED, VARIANTS[position.variant].has_foundations ? HOME : RUNS][step];
  if (!lesson) finishIntro();
  return lesson ? { ...lesson, step, next: () => setOffset(offset + 1) } : null;
}

export function IntroDock({ intro: { title, text, example, step, next } }: { intro: Intro }) {
  return (
    <Dock icon="info" title={title} text={text} picture={<MiniTable {...example} />}>
      <Button kind="quiet" onClick={finishIntro}>
        Skip
      </Button>
      <Button kind="primary" onClick={next}>
        <span key={step}>{step + 1 < STEPS ? `Next (${step + 1} of ${STEPS})` : "Got it"}</span>
      </Button>
    </Dock>
  );
}
