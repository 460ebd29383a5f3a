import { useMemo } from "preact/hooks";
import { type Card, UNSEEN } from "../rules/cards";
import { Pips } from "./Pips";
import { RANK_GLYPHS } from "./ranks";
import { star } from "./shapes";
import { suitPath } from "./suits";
import "./cards.css";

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
        <g class="card-index">
          <path
            class="card-rank"
            d={RANK_GLYPHS[rank]}
            transform="translate(11 7.3)scale(1.12 1.02)"
          />
          <path
            d={suitPath(suit)}
            transform={`translate(${rank === "T" ? 63 : 54} 17.7)scale(1.34)`}
          />
        </g>
        <Picture rank={rank} suit={suit} />
      </svg>
    </span>
  );
}

/** A card such as "TH", or the back for "??". It fills its parent's width, and is decorative. */
export function PlayingCard({ card }: { card: Card }) {
  return useMemo(() => draw(card), [card]);
}
