import type { Schemas } from "../../api/client";
import { formatDuration } from "../../ui/format";
import { Trend } from "./Trend";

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
  const summary = `Times of your last wins: first ${formatDuration(first.elapsed_ms)}, latest ${formatDuration(last.elapsed_ms)}, best ${formatDuration(best)}.`;
  const games = wins.map(({ finished_at, elapsed_ms }) => ({ finished_at, value: elapsed_ms }));
  return <Trend games={games} top={top} best={best} format={formatDuration} summary={summary} />;
}
