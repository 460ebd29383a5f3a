import { suitPath } from "./suits";
import "./cards.css";

/** A suit's symbol, one em square in the colour of the text around it. */
export function SuitIcon({ suit }: { suit: string }) {
  return (
    <svg class="suit-icon" viewBox="-11 -11 22 22" aria-hidden="true">
      <path d={suitPath(suit.toUpperCase())} />
    </svg>
  );
}
