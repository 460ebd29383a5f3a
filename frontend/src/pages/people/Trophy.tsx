import type { Schemas } from "../../api/client";
import { star } from "../../cards/shapes";
import "./Podium.css";
import "./Trophy.css";

export type Metal = NonNullable<Schemas["MonthWon"]["medal"]>;

/** A month's medal. Without a `metal`, the outline of one still to be earned. */
export function Medal({ metal }: { metal: Metal | null }) {
  return (
    <svg class="trophy" data-medal={metal ?? "none"} viewBox="-20 -28 40 48" aria-hidden="true">
      <path class="trophy-ribbon" d="M-15-27h10L0-18l5-9h10L5-9H-5Z" />
      <circle class="trophy-body" cy="3" r="15" />
      <circle class="trophy-line" cy="3" r="11.5" />
      <path class="trophy-mark" d={star(16, [10, 3.2, 6.5, 3.2], 3)} />
    </svg>
  );
}

/** A league champion's cup. */
export function Cup() {
  return (
    <svg class="trophy" data-medal="gold" viewBox="-20 -28 40 48" aria-hidden="true">
      <path class="trophy-handles" d="M-11-19h-7q0 13 10 14M11-19h7q0 13-10 14" />
      <path class="trophy-body" d="M-12-24h24v11q0 11-9.5 14v7l6 4h-17l6-4V1Q-12-2-12-13Z" />
      <path class="trophy-ribbon" d="M-11 12h22v6h-22Z" />
      <path class="trophy-mark" d={star(8, [7.5, 2.4], -13)} />
    </svg>
  );
}
