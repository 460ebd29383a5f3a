import { SuitIcon } from "../cards/SuitIcon";
import { SUITS, UNSEEN } from "../rules/cards";
import { FOUNDATION, type Move, type Target } from "../rules/moves";
import { findCard, type Position } from "../rules/position";
import { VARIANTS, type Variant } from "../rules/variants";
import { clamp, type Point, pileCorner, translation } from "./geometry";
import type { Hand } from "./hand";
import { type Layout, landingOf, placeOf } from "./layout";

/** The marks on the felt where piles and foundations lie. */
export function Slots({ layout, variant }: { layout: Layout; variant: Variant }) {
  const filler = VARIANTS[variant].any_card_fills ? undefined : "K";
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

/**
 * Lights the places that the cards in hand can go to, and more brightly the one a drop would take.
 * The lights are always there and only fade, since adding one in mid-drag would cost a frame.
 */
export function Landings({ hand, layout }: { hand: Hand; layout: Layout }) {
  const card = hand.held.value?.card ?? UNSEEN;
  const aim = hand.aim.value;
  const light = (kind: string, target: Target, isOn: boolean) => (
    <div
      class={`landing ${kind}${isOn ? " on" : ""}`}
      style={{ transform: translation(landingOf(layout, { card, target })) }}
    />
  );
  const places: Target[] = [FOUNDATION, ...layout.piles.keys()];
  return (
    <div>
      {places.map((place) => light("legal", place, hand.targets.value.includes(place)))}
      {light("aimed", aim ?? 0, aim !== null)}
    </div>
  );
}

export function FanTray({ layout: { fan } }: { layout: Layout }) {
  if (!fan) return null;
  const { width, height } = fan.tray;
  const style = { transform: translation(fan.tray), width: `${width}px`, height: `${height}px` };
  return <div class="fan-tray" style={style} />;
}

/** It runs along the pile's blank edge before it turns, so as to hide few ranks and suits. */
function arrowPath(from: Point, to: Point, barb: number): string {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const radius = Math.min(Math.abs(across) * 0.6, Math.abs(down));
  const [side, slope] = [Math.sign(across), Math.sign(down)];
  const turn = `V${to.y - slope * radius}q0 ${slope * radius} ${side * radius} ${slope * radius}`;
  const [back, spread] = [side * barb, barb * 0.7];
  return `M${from.x} ${from.y}${turn}H${to.x}m${-back} ${-spread}l${back} ${spread} ${-back} ${spread}`;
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
  const to = { x: landing.x + width / 2, y: landing.y + height * 0.6 };
  const y = source.y + source.showing / 2;
  // An arrow that set off leftwards from the blank edge would strike out its own card's index.
  const leavesLeft = to.x < source.x && Math.abs(to.y - y) < height / 2;
  const from = { x: source.x + (leavesLeft ? 0 : width * 0.9), y };
  const path = arrowPath(from, to, clamp(width * 0.2, 10, 17));
  return (
    <>
      <div class="landing suggested on" style={{ transform: translation(landing) }} />
      <svg class="arrow" aria-hidden="true">
        <path d={path} />
        <path d={path} />
      </svg>
    </>
  );
}
