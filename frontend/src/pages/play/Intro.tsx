import { useState } from "preact/hooks";
import type { GameSession } from "../../game/session";
import { autoplayTarget } from "../../rules/autoplay";
import { type Card, KING, rankOf } from "../../rules/cards";
import type { Move } from "../../rules/moves";
import type { Position } from "../../rules/position";
import { VARIANTS } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { Button } from "../../ui/Button";

interface Pointer {
  title: string;
  text: string;
  suggestion?: Move;
  lit?: Card[];
}

export interface Intro extends Pointer {
  step: number;
  next: () => void;
}

const STEPS = 3;

/** A move of a buried card, for show. It comes from the rules alone, so it is not help. */
function buriedMove(position: Position): { move: Move; cards: Card[] } | undefined {
  const candidates = position.piles.flatMap(({ cards }, pile) =>
    cards.slice(0, -1).flatMap((card, index) => {
      const target = autoplayTarget(position, { pile, index });
      return target === null ? [] : { move: { card, target }, cards: cards.slice(index) };
    }),
  );
  return candidates.sort((a, b) => b.cards.length - a.cards.length)[0];
}

function pointers(position: Position): Pointer[] {
  const example = buriedMove(position);
  const faceUp = position.piles.flatMap(({ cards, down }) => cards.slice(down));
  const goal = VARIANTS[position.variant].hasFoundations
    ? {
        title: "Send every card home",
        text: "Foundations go up by suit from the Ace. Undo is free, so try things.",
        lit: faceUp.filter((card) => rankOf(card) === 1),
      }
    : {
        title: "Build four runs, King down to Ace",
        text: "A King can take an empty pile, or an Ace of the other colour. Undo is free.",
        lit: faceUp.filter((card) => rankOf(card) === KING),
      };
  return [
    {
      title: "Buried cards can move",
      text: "Any face-up card goes on the next rank up in the other colour, however deep it lies.",
      suggestion: example?.move,
    },
    {
      title: "Everything on top comes along",
      text: "In order or not. Tap or click the card, or drag it to choose its place.",
      suggestion: example?.move,
      lit: example?.cards,
    },
    goal,
  ];
}

const finishIntro = () => setPreference("seen_intro", true);

/** A newcomer's three steps. They never show over a daily clock, and a move turns to the next. */
export function useIntro(session: GameSession): Intro | null {
  const { position, moves, status } = session.play.value;
  const [offset, setOffset] = useState(-moves);
  if (preferences.value.seen_intro || session.game.value.timed || status !== "playing") return null;
  const step = moves + offset;
  const pointer = pointers(position)[step];
  if (!pointer) finishIntro();
  return pointer ? { ...pointer, step, next: () => setOffset(offset + 1) } : null;
}

export function IntroDock({ intro: { title, text, step, next } }: { intro: Intro }) {
  return (
    <Dock icon="info" title={title} text={text}>
      <Button kind="quiet" onClick={finishIntro}>
        Skip
      </Button>
      <Button kind="primary" onClick={next}>
        {step + 1 < STEPS ? `Next (${step + 1} of ${STEPS})` : "Got it"}
      </Button>
    </Dock>
  );
}
