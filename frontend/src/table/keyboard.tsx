/** Playing by keyboard, and the piles as a screen reader finds them. */

import { t } from "@lingui/core/macro";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { cardName } from "../cards/names";
import { FOUNDATION, type Target, targetsFrom } from "../rules/moves";
import { PILE_COUNT, type Position, pileAt, type Spot } from "../rules/position";
import { VARIANTS } from "../rules/variants";
import { preferences } from "../session/preferences";
import type { Tags } from "./Cards";
import type { Input } from "./input";
import { type Layout, pileCorner, placeOf, translation } from "./layout";
import { keyOf } from "./Shortcuts";
import { announce, foundationsReading, pileReading, pileSummary, targetsReading } from "./speech";

const TOP = Number.POSITIVE_INFINITY;

/** Acts on a key pressed in a pile, and tells whether it meant anything there. */
function pressKey(input: Input, key: string): boolean {
  const spot = input.cursorSpot.value;
  const position = input.position.value;
  const step = {
    ArrowLeft: { pile: (spot.pile + PILE_COUNT - 1) % PILE_COUNT, index: TOP },
    ArrowRight: { pile: (spot.pile + 1) % PILE_COUNT, index: TOP },
    ArrowUp: { ...spot, index: spot.index - 1 },
    ArrowDown: { ...spot, index: spot.index + 1 },
    Home: { ...spot, index: 0 },
    End: { ...spot, index: TOP },
  }[key];

  if (step) {
    input.cursor.value = step;
    input.fanned.value = step.index === TOP ? null : step.pile;
  } else if (key === "r") announce(pileReading(position, spot.pile));
  else if (key === "t") {
    const piles = position.piles.map((_, pile) => pileReading(position, pile));
    const home = VARIANTS[position.variant].has_foundations ? [foundationsReading(position)] : [];
    announce([...piles, ...home].join(" "));
  } else if (key === "Escape" && (input.held.value || input.fanned.value !== null)) putBack(input);
  else if (!input.onMove) return false;
  else if (key === "Enter") activate(input, spot);
  else if (key === " ") pickOrPlace(input, spot);
  else if (key === "f") sendTo(input, FOUNDATION);
  else if (/^[1-7]$/.test(key)) sendTo(input, Number(key) - 1);
  else return false;
  return true;
}

/** Enter, or a screen reader's own activation of a card: it works whatever the settings. */
function activate(input: Input, spot: Spot): void {
  const { autoplay, select_and_place } = preferences.value;
  if (autoplay && !select_and_place && !input.held.value) input.autoplay(spot);
  else pickOrPlace(input, spot);
}

function pickOrPlace(input: Input, spot: Spot): void {
  const held = input.heldSpot.value;
  if (!held) input.pickUp(spot);
  else if (spot.pile !== held.pile) input.send(held, spot.pile);
  // The foundations have no place among the piles, so a card placed on itself goes home if it can.
  else if (input.targets.value.includes(FOUNDATION)) input.send(held, FOUNDATION);
  else putBack(input);
}

function sendTo(input: Input, target: Target): void {
  input.send(input.heldSpot.value ?? input.cursorSpot.value, target);
}

function putBack(input: Input): void {
  if (input.held.value)
    announce(
      t({
        message: "Put back.",
        comment: "Spoken: the card that was picked up is in its place again.",
      }),
    );
  input.release();
}

interface PileListsProps {
  input: Input;
  layout: Layout;
  tags?: Tags;
}

function optionName(position: Position, spot: Spot, tags?: Tags): string {
  const card = pileAt(position, spot.pile).cards[spot.index];
  if (!card) return t({ message: "Empty", context: "pile" });
  const more = [targetsReading(targetsFrom(position, spot)), tags?.[card]?.reading]
    .filter(Boolean)
    .join(" ");
  return more ? `${cardName(card)}. ${more}` : cardName(card);
}

function PileList({ input, layout, tags, pile }: PileListsProps & { pile: number }) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const position = input.position.value;
  const { cards, down } = pileAt(position, pile);
  const cursor = input.cursorSpot.value;
  const selected = input.selected.value;
  const hasCursor = cursor.pile === pile;
  const corner = pileCorner(layout, pile);
  const spread =
    layout.fan?.pile === pile ? "fanned" : layout.piles[pile]?.crowded ? "crowded" : "";
  const indices = cards.length ? [...cards.keys()].slice(down) : [0];

  useLayoutEffect(() => {
    if (hasCursor && input.showsCursor.value) list.current?.focus({ preventScroll: true });
  }, [hasCursor]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!pressKey(input, keyOf(event))) return;
    input.showsCursor.value = true;
    event.preventDefault();
  };
  const onClick = (event: MouseEvent) => {
    // A click that no pointer made comes from a screen reader or voice control.
    const index = event.target instanceof HTMLElement && event.target.dataset.index;
    if (event.detail === 0 && index && input.onMove)
      activate(input, { pile, index: Number(index) });
  };
  const onFocus = () => {
    if (!hasCursor) input.cursor.value = { pile, index: cards.length };
    input.showsCursor.value = Boolean(list.current?.matches(":focus-visible"));
  };

  return (
    <div
      ref={list}
      class={`pile-list ${spread}`}
      role="listbox"
      aria-label={pileSummary(position, pile)}
      aria-activedescendant={`${id}-${hasCursor ? cursor.index : indices.at(-1)}`}
      tabIndex={hasCursor ? 0 : -1}
      style={{ transform: translation(corner) }}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onFocus={onFocus}
      onBlur={() => {
        input.showsCursor.value = false;
      }}
    >
      {indices.map((index) => {
        const { x, y, showing } = placeOf(layout, { pile, index });
        return (
          // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus for its options
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-label={optionName(position, { pile, index }, tags)}
            aria-selected={selected?.pile === pile && selected.index === index}
            data-index={index}
            style={{ left: `${x - corner.x}px`, top: `${y - corner.y}px`, height: `${showing}px` }}
          />
        );
      })}
    </div>
  );
}

/** The piles as lists, unseen over the drawn cards, for the keyboard and for screen readers. */
export function PileLists({ input, layout, tags }: PileListsProps) {
  return (
    <>
      {layout.piles.map((_, pile) => (
        <PileList key={pile} input={input} layout={layout} tags={tags} pile={pile} />
      ))}
    </>
  );
}
