import { useMemo } from "preact/hooks";
import { type Card, UNSEEN } from "../rules/cards";
import { rankSign } from "./names";
import { RANK_GLYPHS, star, suitPath } from "./shapes";

interface Layout {
  /** How far below the centre each pip of the side columns lies. */
  sides: number[];
  middle: number[];
  scale: number;
}

const LAYOUTS: Record<string, Layout> = {
  2: { sides: [], middle: [-23, 23], scale: 1.55 },
  3: { sides: [], middle: [-31, 0, 31], scale: 1.3 },
  4: { sides: [-24, 24], middle: [], scale: 1.3 },
  5: { sides: [-29, 29], middle: [0], scale: 1.2 },
  6: { sides: [-31, 0, 31], middle: [], scale: 1.15 },
  7: { sides: [-32, 0, 32], middle: [-16], scale: 1.05 },
  8: { sides: [-32, 0, 32], middle: [-16, 16], scale: 1.05 },
  9: { sides: [-36, -12, 12, 36], middle: [0], scale: 0.95 },
  T: { sides: [-36, -12, 12, 36], middle: [-24, 24], scale: 0.95 },
};

/** A number card's pips around (0, 0), as two paths: the lower half is drawn upside down. */
function Pips({ rank, suit }: { rank: string; suit: string }) {
  const layout = LAYOUTS[rank];
  if (!layout) return null;
  const { sides, middle, scale } = layout;
  const column = middle.length ? 25 : 21;
  const places = [
    ...sides.flatMap((y) => [-column, column].map((x) => ({ x, y }))),
    ...middle.map((y) => ({ x: 0, y })),
  ];
  const half = (lower: boolean) => (
    <path
      class="card-pips"
      transform={`scale(${lower ? -scale : scale})`}
      d={places
        .filter(({ y }) => y > 0 === lower)
        .map(({ x, y }) => suitPath(suit, x / scale, -Math.abs(y) / scale))
        .join("")}
    />
  );
  return (
    <>
      {half(false)}
      {half(true)}
    </>
  );
}

interface Face {
  rank: string;
  suit: string;
}

function Ace({ suit }: Face) {
  return (
    <g transform="translate(50 86)">
      <use href="#card-art-A" />
      <path d={suitPath(suit)} transform="scale(2.05)" />
      <path class="compass-star" d={star(8, [6.5, 1.8])} />
    </g>
  );
}

function Court({ rank, suit }: Face) {
  // One suit of each colour faces the other way, to tell the pair apart.
  const facing = "CD".includes(suit) ? -1 : 1;
  return (
    <g transform={`translate(50 38)scale(${facing} 1)`}>
      <use href={`#card-art-${rank}`} />
      <path class="card-inlay" d={suitPath(suit)} transform="translate(0 87.5)scale(.55)" />
    </g>
  );
}

function NumberCard({ rank, suit }: Face) {
  return (
    <g transform="translate(50 86.5)">
      <path class="card-emblem" d={suitPath(suit)} transform="translate(0 6.5)scale(3)" />
      <Pips rank={rank} suit={suit} />
    </g>
  );
}

function draw(card: Card) {
  if (card === UNSEEN) return <span class="playing-card card-back" />;
  const [rank = "", suit = ""] = card;
  const Picture = rank === "A" ? Ace : "JQK".includes(rank) ? Court : NumberCard;
  return (
    <span class={`playing-card suit-${suit}`}>
      <svg viewBox="0 0 100 140" aria-hidden="true">
        <g class="card-index" data-rank={rank}>
          <path
            class="card-rank"
            d={RANK_GLYPHS[rankSign(card)]}
            transform="translate(11 7.3)scale(1.12 1.02)"
          />
          <path
            class="card-suit"
            d={suitPath(suit)}
            transform={`translate(${rank === "T" ? 63 : 54} 17.7)scale(1.34)`}
          />
        </g>
        <g class="card-picture">
          <Picture rank={rank} suit={suit} />
        </g>
      </svg>
    </span>
  );
}

/** A card such as "TH", or the back for "??". It fills its parent's width, and is decorative. */
export function PlayingCard({ card }: { card: Card }) {
  return useMemo(() => draw(card), [card]);
}

/** A suit's symbol, one em square in the colour of the text around it. */
export function SuitIcon({ suit }: { suit: string }) {
  return (
    <svg class="suit-icon" viewBox="-11 -11 22 22" aria-hidden="true">
      <path d={suitPath(suit.toUpperCase())} />
    </svg>
  );
}
