import { RANK_GLYPHS } from "./ranks";
import { suitPath } from "./suits";
import "./cards.css";

export function PlayingCard({ card }: { card: string }) {
  if (card === "??") return <span class="playing-card playing-card-back" />;
  const [rank = "", suit = ""] = card;
  return (
    <span class="playing-card" data-suit={suit}>
      <svg viewBox="0 0 100 140" aria-hidden="true">
        <path class="playing-card-rank" d={RANK_GLYPHS[rank]} transform="translate(10 7.500)" />
        <path d={suitPath(suit)} transform="translate(55 18)scale(1.250)" />
        <path d={suitPath(suit)} transform="translate(50 87)scale(3)" />
      </svg>
    </span>
  );
}
