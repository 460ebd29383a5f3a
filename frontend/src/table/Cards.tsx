/** Draws the cards. */

import { useCallback } from "preact/hooks";
import { PlayingCard } from "../cards/PlayingCard";
import { type Card, cardOf, DECK, rankOf, SUITS, suitOf, UNSEEN } from "../rules/cards";
import { buildsOn, targetsFrom } from "../rules/moves";
import { type Position, pileAt, type Spot } from "../rules/position";
import { isFinishedRun } from "../rules/progress";
import { type Change, singleMove } from "./changes";
import type { Input } from "./input";
import { indexScale, type Layout, placeOf, translation } from "./layout";

/** How one card is drawn. */
interface Pose {
  /** A face-up card's name, or a face-down card's spot. */
  key: string;
  card: Card;
  spot: Spot | null;
  transform: string;
  z: number;
  indexScale: number;
  /** In a pile, how much of its height is uncovered. */
  showing?: number;
  isCovered?: boolean;
  /** Its place, from 0 to 1, in a wave of motion through all the cards. */
  wave: number;
}

/** Stacking levels. A pile's cards count up from their level, and the style sheet has the rest. */
const Z = { flying: 60, foundation: 120, fan: 300 };

export function tablePoses(layout: Layout, position: Position, moved: Card[]): Pose[] {
  const longest = Math.max(...position.piles.map(({ cards }) => cards.length));
  const inPiles = position.piles.flatMap(({ cards, down }, pile) =>
    cards.map((known, index): Pose => {
      const card = index < down ? UNSEEN : known;
      const place = placeOf(layout, { pile, index });
      // A card in flight passes over the other piles, and so must all that lies on it.
      const flies = cards.slice(0, index + 1).some((under) => moved.includes(under));
      const isFanned = layout.fan?.pile === pile && index >= down;
      return {
        key: card === UNSEEN ? `${pile}:${index}` : card,
        card,
        spot: { pile, index },
        transform: translation(place),
        z: index + 1 + (isFanned ? Z.fan : flies ? Z.flying : 0),
        indexScale: indexScale(layout, place),
        showing: place.showing,
        isCovered: place.showing < layout.card.height,
        wave: (index + pile / position.piles.length) / longest,
      };
    }),
  );
  const home = layout.foundations.flatMap((corner, suit) =>
    Array.from({ length: position.foundations[suit] ?? 0 }, (_, below): Pose => {
      const card = cardOf(below + 1, suit);
      const transform = translation(corner);
      return {
        key: card,
        card,
        spot: null,
        transform,
        z: Z.foundation + below + (moved.includes(card) ? Z.flying : 0),
        indexScale: 1,
        wave: 0,
      };
    }),
  );
  return [...inPiles, ...home];
}

/** The win: the deck spread in four fans, a suit each, like a compass rose. */
export function rosettePoses({ area, card }: Layout): Pose[] {
  const reach = Math.min(area.width, area.height) * 0.46;
  const scale = Math.min(1.25, (reach * 0.54) / card.height);
  const radius = reach - (card.height * scale) / 2;
  const centre = translation({
    x: (area.width - card.width) / 2,
    y: (area.height - card.height) / 2,
  });
  const quarter = 360 / SUITS.length;
  return DECK.map((name, at) => {
    // Swapping the last two suits keeps the colours alternating around the ring.
    const fan = [0, 1, 3, 2][suitOf(name)] ?? 0;
    const degrees = fan * quarter + (rankOf(name) - 7) * 4.3;
    return {
      key: name,
      card: name,
      spot: null,
      transform: `${centre} rotate(${degrees}deg) translateY(${-radius}px) scale(${scale})`,
      z: rankOf(name),
      indexScale: 1,
      wave: at / DECK.length,
    };
  });
}

/** A few characters to pin on cards, each with its look and its wording for a screen reader. */
export type Tags = Partial<Record<Card, { text: string; tone: string; reading: string }>>;

interface CardsProps {
  input: Input;
  poses: Pose[];
  change: Change;
  /** The card to light in gold. */
  lit?: Card;
  fanned?: number;
  showsMoves?: boolean;
  tags?: Tags;
}

function CardView(props: { input: Input; pose: Pose; states: string[]; tag: Tags[Card] }) {
  const { input, pose, states, tag } = props;
  const { card, transform, z, indexScale, showing, wave } = pose;
  const register = useCallback(
    (element: HTMLElement | null) => {
      if (element && card !== UNSEEN) input.elements.set(card, element);
      else input.elements.delete(card);
    },
    [input, card],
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

export function Cards({ input, poses, change, lit, fanned, showsMoves, tags }: CardsProps) {
  const position = input.position.value;
  const selected = input.selected.value;
  const cursor = input.showsCursor.value ? input.cursorSpot.value : null;
  const pointed = input.pointed.value;
  const base = pointed === null ? UNSEEN : (pileAt(position, pointed).cards.at(-1) ?? UNSEEN);
  const lastMoved = singleMove(change)?.card;

  const pileStates = (card: Card, { pile, index }: Spot) => ({
    selected: selected?.pile === pile && index >= selected.index,
    cursor: cursor?.pile === pile && cursor.index === index,
    fits: pile !== pointed && buildsOn(position.variant, card, base),
    // A fan may cover the piles that its cards can go to, so it marks those cards instead.
    movable: (showsMoves || pile === fanned) && targetsFrom(position, { pile, index }).length > 0,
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
      covered: pose.isCovered,
      ...(spot && pileStates(card, spot)),
    }).flatMap(([state, holds]) => (holds ? state : []));
    return <CardView key={pose.key} input={input} pose={pose} states={states} tag={tags?.[card]} />;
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
