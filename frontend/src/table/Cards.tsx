import { useCallback } from "preact/hooks";
import { PlayingCard } from "../cards/PlayingCard";
import { type Card, DECK, UNSEEN } from "../rules/cards";
import { isFinishedRun } from "../rules/endings";
import { buildsOn, targetsFrom } from "../rules/moves";
import { pileAt, type Spot } from "../rules/position";
import { type Change, singleMove } from "./changes";
import type { Hand } from "./hand";
import type { Pose } from "./poses";
import "./Cards.css";

/** A few characters to pin on cards, each with its look and its wording for a screen reader. */
export type Tags = Partial<Record<Card, { text: string; tone: string; reading: string }>>;

interface CardsProps {
  hand: Hand;
  poses: Pose[];
  change: Change;
  /** The card to light in gold. */
  lit?: Card;
  fanned?: number;
  tags?: Tags;
}

function CardView(props: { hand: Hand; pose: Pose; states: string[]; tag: Tags[Card] }) {
  const { hand, pose, states, tag } = props;
  const { card, transform, z, indexScale, showing, wave } = pose;
  const register = useCallback(
    (element: HTMLElement | null) => {
      if (element && card !== UNSEEN) hand.elements.set(card, element);
      else hand.elements.delete(card);
    },
    [hand, card],
  );
  return (
    <div
      ref={register}
      class={["card", ...states].join(" ")}
      data-card={card}
      data-tag={tag?.text}
      data-tone={tag?.tone}
      data-rest={transform}
      style={{
        transform,
        "--z": z,
        "--index-scale": indexScale,
        "--wave": wave,
        "--showing": tag && `${showing}px`,
      }}
    >
      <div class="card-body">
        <PlayingCard card={card} />
        {states.includes("turned-up") && <PlayingCard card={UNSEEN} />}
      </div>
    </div>
  );
}

export function Cards({ hand, poses, change, lit, fanned, tags }: CardsProps) {
  const position = hand.position.value;
  const selected = hand.selected.value;
  const cursor = hand.showsCursor.value ? hand.cursorSpot.value : null;
  const pointed = hand.pointed.value;
  const base = pointed === null ? UNSEEN : (pileAt(position, pointed).cards.at(-1) ?? UNSEEN);
  const lastMoved = singleMove(change)?.card;

  const pileStates = (card: Card, { pile, index }: Spot) => ({
    selected: selected?.pile === pile && index >= selected.index,
    cursor: cursor?.pile === pile && cursor.index === index,
    fits: pile !== pointed && buildsOn(position.variant, card, base),
    // A fan may cover the piles that its cards can go to, so it marks those cards instead.
    movable: pile === fanned && targetsFrom(position, { pile, index }).length > 0,
    awaited: card === UNSEEN && index >= pileAt(position, pile).down,
    "turned-down":
      card === UNSEEN && change.turnedDown.includes(pileAt(position, pile).cards[index] ?? card),
    "in-run": isFinishedRun(position, pile),
    rippling: change.finishedRuns.includes(pile),
  });
  const view = (pose: Pose) => {
    const { card, spot } = pose;
    const states = Object.entries({
      "last-moved": card === lastMoved,
      "turned-up": change.turnedUp.includes(card),
      lit: card === lit,
      home: !spot,
      ...(spot && pileStates(card, spot)),
    }).flatMap(([state, holds]) => (holds ? state : []));
    return <CardView key={pose.key} hand={hand} pose={pose} states={states} tag={tags?.[card]} />;
  };

  // Faces keep the deck's order in the page, since an element that is reordered stops gliding.
  const faces = DECK.map((card) => poses.find(({ key }) => key === card));
  return (
    <div class="cards" aria-hidden="true">
      <div>{poses.filter(({ card }) => card === UNSEEN).map(view)}</div>
      <div>{faces.map((pose) => pose && view(pose))}</div>
    </div>
  );
}
