import type { Schemas } from "../../api/client";
import { formatNumber } from "../../ui/format";
import { HowFarBar } from "../people/HowFarBar";
import "./Turnout.css";

/** How many started a board, and how many of them passed each mark. */
export function Turnout({ sheet: { started, turnout } }: { sheet: Schemas["Leaderboard"] }) {
  if (!started) return null;
  return (
    <section class="panel stack">
      <h2>{formatNumber(started)} started</h2>
      <dl class="turnout figures small">
        {turnout.map(({ how_far, count }) => (
          <div key={how_far}>
            <dt>{how_far === 100 ? "Won" : `Reached ${how_far}%`}</dt>
            <dd>
              <HowFarBar value={(100 * count) / started} won={how_far === 100} />
              {formatNumber(count)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
