import type { Schemas } from "../../api/client";
import { formatDuration } from "../../ui/format";
import { localDay } from "../common/dates";
import "./TimeChart.css";

const MINUTE_MS = 60_000;

/** The time of each recent win, oldest first. Lower is quicker, and the best is ringed. */
export function TimeChart({ wins }: { wins: Schemas["ChartedWin"][] }) {
  const [first, last] = [wins[0], wins.at(-1)];
  if (!first || !last || first === last)
    return (
      <p class="soft time-chart-empty">
        Your times are charted here once you have two unassisted wins.
      </p>
    );

  const times = wins.map((win) => win.elapsed_ms);
  const best = Math.min(...times);
  // An even number of minutes, so that the middle line is a whole one too.
  const top = Math.ceil((Math.max(...times) + 1) / (2 * MINUTE_MS)) * 2 * MINUTE_MS;
  const points = wins.map((win, index) => ({
    win,
    x: ((index + 0.5) / wins.length) * 100,
    y: 100 - (win.elapsed_ms / top) * 100,
  }));
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const summary = `Times of your last wins: first ${formatDuration(first.elapsed_ms)}, latest ${formatDuration(last.elapsed_ms)}, best ${formatDuration(best)}.`;

  return (
    <div class="time-chart soft figures" role="img" aria-label={summary}>
      <div class="time-chart-scale">
        {[top, top / 2, 0].map((ms) => (
          <span key={ms}>{formatDuration(ms)}</span>
        ))}
      </div>
      <div class="time-chart-plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path d="M0 0h100M0 50h100M0 100h100" />
          <polygon points={`${points[0]?.x},100 ${line} ${points.at(-1)?.x},100`} />
          <polyline points={line} />
        </svg>
        {points.map(({ win, x, y }) => (
          <i
            key={win.finished_at}
            class={win.elapsed_ms === best ? "best" : undefined}
            style={{ left: `${x}%`, top: `${y}%` }}
            title={`${formatDuration(win.elapsed_ms)} on ${localDay(win.finished_at)}`}
          />
        ))}
      </div>
      <div class="spread time-chart-dates">
        <span>{localDay(first.finished_at)}</span>
        <span>{localDay(last.finished_at)}</span>
      </div>
    </div>
  );
}
