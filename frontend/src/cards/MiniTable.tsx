import { PlayingCard, SuitIcon } from "./PlayingCard";

interface Props {
  /** Each pile from the bottom up, as in "?? 9H 4S". "" is an empty pile, and "H" an empty foundation. */
  piles: string[];
  /** What a screen reader says. Without it the picture is decorative. */
  label?: string;
}

/** A still picture of a few piles, which share their parent's width. */
export function MiniTable({ piles, label }: Props) {
  return (
    <div class="mini-table" role="img" aria-label={label} aria-hidden={!label}>
      {piles.map((pile, index) => (
        <div key={index} class="mini-pile">
          {pile.length > 1 ? (
            pile.split(" ").map((card, height) => <PlayingCard key={height} card={card} />)
          ) : (
            <div class="mini-slot">{pile && <SuitIcon suit={pile} />}</div>
          )}
        </div>
      ))}
    </div>
  );
}
