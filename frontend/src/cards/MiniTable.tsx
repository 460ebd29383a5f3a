import { PlayingCard, SuitIcon } from "./PlayingCard";

interface Props {
  /** Each pile from the bottom up, as in "?? 9H 4S". "" is an empty pile, and "H" an empty foundation. */
  piles: string[];
  /** What a screen reader says. Without it the picture is decorative. */
  label?: string;
  /** A card to outline, together with the cards that lie on it. */
  moving?: string;
  /** The index of a pile to mark as the destination. */
  target?: number;
}

function Cards({ cards, moving }: { cards: string[]; moving?: string }) {
  const split = moving ? cards.indexOf(moving) : -1;
  return (
    <>
      {(split < 0 ? cards : cards.slice(0, split)).map((card, index) => (
        <PlayingCard key={index} card={card} />
      ))}
      {split >= 0 && (
        <div class="mini-moving">
          <Cards cards={cards.slice(split)} />
        </div>
      )}
    </>
  );
}

/** A still picture of a few piles, which share their parent's width. */
export function MiniTable({ piles, label, moving, target }: Props) {
  return (
    <div class="mini-table" role="img" aria-label={label} aria-hidden={!label}>
      {piles.map((pile, index) => (
        <div key={index} class={index === target ? "mini-pile mini-target" : "mini-pile"}>
          {pile.length > 1 ? (
            <Cards cards={pile.split(" ")} moving={moving} />
          ) : (
            <div class="mini-slot">{pile && <SuitIcon suit={pile} />}</div>
          )}
        </div>
      ))}
    </div>
  );
}
