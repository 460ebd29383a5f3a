import { SuitIcon } from "../cards/SuitIcon";
import { SUITS } from "../rules/cards";
import type { Move } from "../rules/moves";
import { findCard, type Position } from "../rules/position";
import { VARIANTS, type Variant } from "../rules/variants";
import { clamp, distance, pileCorner, translation } from "./geometry";
import type { Hand } from "./hand";
import { type Layout, landingOf, placeOf } from "./layout";

/** The marks on the felt where piles and foundations lie. */
export function Slots({ layout, variant }: { layout: Layout; variant: Variant }) {
  const filler = VARIANTS[variant].anyCardFillsGap ? undefined : "K";
  return (
    <div aria-hidden="true">
      {layout.piles.map((_, pile) => (
        <div
          key={pile}
          class="slot"
          data-filler={filler}
          style={{ transform: translation(pileCorner(layout, pile)) }}
        />
      ))}
      {layout.foundations.map((corner, suit) => (
        <div key={suit} class="slot foundation" style={{ transform: translation(corner) }}>
          <SuitIcon suit={SUITS.charAt(suit)} />
        </div>
      ))}
    </div>
  );
}

/** Lights the places that the cards in hand can go to. */
export function Landings({ hand, layout }: { hand: Hand; layout: Layout }) {
  const card = hand.held.value?.card;
  if (!card) return null;
  return (
    <div>
      {hand.targets.value.map((target) => (
        <div
          key={target}
          class={target === hand.aim.value ? "landing aimed" : "landing"}
          style={{ transform: translation(landingOf(layout, { card, target })) }}
        />
      ))}
    </div>
  );
}

export function FanTray({ layout: { fan } }: { layout: Layout }) {
  if (!fan) return null;
  const { width, height } = fan.tray;
  const style = { transform: translation(fan.tray), width: `${width}px`, height: `${height}px` };
  return <div class="fan-tray" style={style} />;
}

interface SuggestionProps {
  layout: Layout;
  position: Position;
  move: Move;
}

/** Lights a suggested move's place, and draws an arrow to it from the card. */
export function Suggestion({ layout, position, move }: SuggestionProps) {
  const spot = findCard(position, move.card);
  if (!spot) return null;
  const { width, height } = layout.card;
  const source = placeOf(layout, spot);
  const landing = landingOf(layout, move);
  const side = Math.sign(landing.x - source.x) || 1;
  // It leaves from the card's edge, so as not to hide the rank and suit.
  const from = { x: source.x + width * (0.5 + side * 0.46), y: source.y + source.showing / 2 };
  const to = { x: landing.x + width * (0.5 - side * 0.1), y: landing.y + height * 0.58 };
  const sag = clamp(distance(from, to) * 0.16, 4, height / 2);
  const bend = { x: (from.x + to.x) / 2 + (side * sag) / 2, y: (from.y + to.y) / 2 - sag };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const length = clamp(width * 0.22, 11, 18);
  const barb = (turn: number) =>
    `${to.x - length * Math.cos(heading + turn)} ${to.y - length * Math.sin(heading + turn)}`;
  const path = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}M${barb(0.55)}L${to.x} ${to.y} ${barb(-0.55)}`;
  return (
    <>
      <div class="landing suggested" style={{ transform: translation(landing) }} />
      <svg class="arrow" aria-hidden="true">
        <path d={path} />
        <path d={path} />
      </svg>
    </>
  );
}
