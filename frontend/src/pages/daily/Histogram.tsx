import type { Schemas } from "../../api/client";
import { formatDuration, plural } from "../../ui/format";
import "./Histogram.css";

type Bar = Schemas["Bar"];

function describe({ from_ms, to_ms, count }: Bar): string {
  const span = to_ms === null ? "or slower" : `to ${formatDuration(to_ms)}`;
  return `${formatDuration(from_ms)} ${span}: ${plural(count, "win")}`;
}

/** How the winning times are spread, with the bar that holds `myTime` marked. */
export function Histogram({ bars, myTime }: { bars: Bar[]; myTime?: number | null }) {
  const [first, last] = [bars[0], bars.at(-1)];
  if (!first || !last) return null;
  const tallest = Math.max(...bars.map((bar) => bar.count));
  // A player who stays off the board may lie outside every bar, and then gets the nearest.
  const mine =
    typeof myTime === "number"
      ? (bars.findLast((bar) => bar.from_ms <= myTime) ?? first)
      : undefined;
  return (
    <div class="histogram">
      <ol aria-label="Wins by time">
        {bars.map((bar) => (
          <li key={bar.from_ms} class={bar === mine ? "mine" : undefined} title={describe(bar)}>
            <span class="visually-hidden">{describe(bar)}</span>
            {bar === mine && <b>You</b>}
            <i style={{ height: `${(bar.count / tallest) * 4.5}rem` }} />
          </li>
        ))}
      </ol>
      <div class="spread soft figures" aria-hidden="true">
        <span>{formatDuration(first.from_ms)}</span>
        <span>Winning times</span>
        <span>
          {last.to_ms === null ? `${formatDuration(last.from_ms)}+` : formatDuration(last.to_ms)}
        </span>
      </div>
    </div>
  );
}
