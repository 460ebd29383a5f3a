import { type Card, cardOf, DECK, rankOf, SUITS, suitOf, UNSEEN } from "../rules/cards";
import type { Position, Spot } from "../rules/position";
import { translation } from "./geometry";
import { indexScale, type Layout, placeOf } from "./layout";

/** How one card is drawn. */
export interface Pose {
  /** A face-up card's name, or a face-down card's spot. */
  key: string;
  card: Card;
  spot: Spot | null;
  transform: string;
  z: number;
  indexScale: number;
  /** In a pile, how much of its height is uncovered. */
  showing?: number;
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
