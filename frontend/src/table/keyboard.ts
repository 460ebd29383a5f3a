import { FOUNDATION, type Target } from "../rules/moves";
import { PILE_COUNT, type Spot } from "../rules/position";
import { VARIANTS } from "../rules/variants";
import { preferences } from "../session/preferences";
import { announce } from "./Announcer";
import type { Hand } from "./hand";
import { foundationsReading, pileReading } from "./speech";

const TOP = Number.POSITIVE_INFINITY;

/** Acts on a key pressed in a pile, and tells whether it meant anything there. */
export function pressKey(hand: Hand, key: string): boolean {
  const spot = hand.cursorSpot.value;
  const position = hand.position.value;
  const step = {
    ArrowLeft: { pile: (spot.pile + PILE_COUNT - 1) % PILE_COUNT, index: TOP },
    ArrowRight: { pile: (spot.pile + 1) % PILE_COUNT, index: TOP },
    ArrowUp: { ...spot, index: spot.index - 1 },
    ArrowDown: { ...spot, index: spot.index + 1 },
    Home: { ...spot, index: 0 },
    End: { ...spot, index: TOP },
  }[key];

  if (step) {
    hand.cursor.value = step;
    hand.fanned.value = step.index === TOP ? null : step.pile;
  } else if (key === "r") announce(pileReading(position, spot.pile));
  else if (key === "t") {
    const piles = position.piles.map((_, pile) => pileReading(position, pile));
    const home = VARIANTS[position.variant].has_foundations ? [foundationsReading(position)] : [];
    announce([...piles, ...home].join(" "));
  } else if (key === "Escape" && (hand.held.value || hand.fanned.value !== null)) putBack(hand);
  else if (!hand.onMove) return false;
  else if (key === "Enter") activate(hand, spot);
  else if (key === " ") pickOrPlace(hand, spot);
  else if (key === "f") sendTo(hand, FOUNDATION);
  else if (/^[1-7]$/.test(key)) sendTo(hand, Number(key) - 1);
  else return false;
  return true;
}

/** Enter, or a screen reader's own activation of a card: it works whatever the settings. */
export function activate(hand: Hand, spot: Spot): void {
  const { autoplay, select_and_place } = preferences.value;
  if (autoplay && !select_and_place && !hand.held.value) hand.autoplay(spot);
  else pickOrPlace(hand, spot);
}

function pickOrPlace(hand: Hand, spot: Spot): void {
  const held = hand.heldSpot.value;
  if (!held) hand.pickUp(spot);
  else if (spot.pile !== held.pile) hand.send(held, spot.pile);
  // The foundations have no place among the piles, so a card placed on itself goes home if it can.
  else if (hand.targets.value.includes(FOUNDATION)) hand.send(held, FOUNDATION);
  else putBack(hand);
}

function sendTo(hand: Hand, target: Target): void {
  hand.send(hand.heldSpot.value ?? hand.cursorSpot.value, target);
}

function putBack(hand: Hand): void {
  if (hand.held.value) announce("Put back.");
  hand.release();
}
