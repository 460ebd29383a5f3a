import { localDay } from "./dates";

interface TrendProps {
  /** Oldest first. */
  games: { finished_at: string; value: number }[];
  bottom?: number;
  top: number;
  /** The value to ring. */
  best: number;
  format: (value: number) => string;
  summary: string;
}

/** A line through one figure of each game or puzzle. */
export function Trend({ games, bottom = 0, top, best, format, summary }: TrendProps) {
  const points = games.map((game, index) => ({
    ...game,
    x: ((index + 0.5) / games.length) * 100,
    y: 100 - ((game.value - bottom) / (top - bottom)) * 100,
  }));
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  return (
    <div class="time-chart soft figures" role="img" aria-label={summary}>
      <div class="time-chart-scale">
        {[top, (top + bottom) / 2, bottom].map((value) => (
          <span key={value}>{format(value)}</span>
        ))}
      </div>
      <div class="time-chart-plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path d="M0 0h100M0 50h100M0 100h100" />
          <polygon points={`${points[0]?.x},100 ${line} ${points.at(-1)?.x},100`} />
          <polyline points={line} />
        </svg>
        {points.map(({ finished_at, value, x, y }) => (
          <i
            key={finished_at}
            class={value === best ? "best" : undefined}
            style={{ left: `${x}%`, top: `${y}%` }}
            title={`${format(value)} · ${localDay(finished_at)}`}
          />
        ))}
      </div>
      <div class="spread time-chart-dates">
        {[games[0], games.at(-1)].map(
          (game) => game && <span key={game.finished_at}>{localDay(game.finished_at)}</span>,
        )}
      </div>
    </div>
  );
}
