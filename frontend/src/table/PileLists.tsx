import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { targetsFrom } from "../rules/moves";
import { type Position, pileAt, type Spot } from "../rules/position";
import type { Tags } from "./Cards";
import { pileCorner, translation } from "./geometry";
import type { Hand } from "./hand";
import { activate, pressKey } from "./keyboard";
import { keyOf } from "./keys";
import { type Layout, placeOf } from "./layout";
import { cardName, pileSummary, targetName } from "./speech";

interface Props {
  hand: Hand;
  layout: Layout;
  tags?: Tags;
}

function optionName(position: Position, spot: Spot, tags?: Tags): string {
  const card = pileAt(position, spot.pile).cards[spot.index];
  if (!card) return "Empty";
  const places = targetsFrom(position, spot).map(targetName).join(" or ");
  return cardName(card) + (places && `, can go to ${places}`) + (tags?.[card]?.reading ?? "");
}

function PileList({ hand, layout, tags, pile }: Props & { pile: number }) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const position = hand.position.value;
  const { cards, down } = pileAt(position, pile);
  const cursor = hand.cursorSpot.value;
  const selected = hand.selected.value;
  const hasCursor = cursor.pile === pile;
  const corner = pileCorner(layout, pile);
  const spread =
    layout.fan?.pile === pile ? "fanned" : layout.piles[pile]?.crowded ? "crowded" : "";
  const indices = cards.length ? [...cards.keys()].slice(down) : [0];

  useLayoutEffect(() => {
    if (hasCursor && hand.showsCursor.value) list.current?.focus({ preventScroll: true });
  }, [hasCursor]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!pressKey(hand, keyOf(event))) return;
    hand.showsCursor.value = true;
    event.preventDefault();
  };
  const onClick = (event: MouseEvent) => {
    // A click that no pointer made comes from a screen reader or voice control.
    const index = event.target instanceof HTMLElement && event.target.dataset.index;
    if (event.detail === 0 && index && hand.onMove) activate(hand, { pile, index: Number(index) });
  };
  const onFocus = () => {
    if (!hasCursor) hand.cursor.value = { pile, index: cards.length };
    hand.showsCursor.value = Boolean(list.current?.matches(":focus-visible"));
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
        hand.showsCursor.value = false;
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
export function PileLists({ hand, layout, tags }: Props) {
  return (
    <>
      {layout.piles.map((_, pile) => (
        <PileList key={pile} hand={hand} layout={layout} tags={tags} pile={pile} />
      ))}
    </>
  );
}
