import { t } from "@lingui/core/macro";
import { formatDuration, formatPercent } from "../../ui/format";
import type { Point } from "./progress";

export interface ProgressLine {
  name: string;
  /** The player's own line is gold, and lies over the others. */
  mine?: boolean;
  points: readonly Point[];
}

/** The stylesheet has this many looks for other players' lines. */
const LOOKS = 5;

function outcome({ points }: ProgressLine): string {
  const { at_ms = 0, how_far = 0 } = points.at(-1) ?? {};
  const furthest = Math.max(0, ...points.map((point) => point.how_far));
  return how_far === 100 ? formatDuration(at_ms) : formatPercent(furthest);
}

/** How far each game had got, over its own clock. `nowMs` marks a moment. */
export function ProgressChart({ lines, nowMs }: { lines: ProgressLine[]; nowMs?: number }) {
  const endMs = Math.max(1000, ...lines.map(({ points }) => points.at(-1)?.at_ms ?? 0));
  const x = (ms: number) => (100 * Math.min(ms, endMs)) / endMs;
  const others = lines.filter(({ mine }) => !mine);
  const lookOf = (line: ProgressLine) => (line.mine ? "mine" : others.indexOf(line) % LOOKS);
  const steps = ({ points }: ProgressLine) =>
    points.map(({ at_ms, how_far }) => `H${x(at_ms)}V${100 - how_far}`).join("");
  return (
    <figure
      class="progress-chart figures"
      aria-label={t({
        message: "How far, over time",
        comment: "Names a chart of progress towards a win.",
      })}
    >
      <div class="progress-chart-plot" aria-hidden="true" translate={false}>
        <span>
          {t({
            message: "Won",
            context: "chart axis",
            comment: "The top of a chart of how far a game got. Keep it short.",
          })}
        </span>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="rules" d="M0 0h100M0 50h100M0 100h100" />
          {[...others, ...lines.filter(({ mine }) => mine)].map((line) => (
            <path key={line.name} data-look={lookOf(line)} d={`M0 100${steps(line)}`} />
          ))}
          {nowMs !== undefined && <path class="now" d={`M${x(nowMs)} 0v100`} />}
        </svg>
        <span>
          {t({
            message: "Deal",
            context: "chart axis",
            comment: "The start of a game, on a chart. Keep it short.",
          })}
        </span>
        <span>{formatDuration(endMs)}</span>
      </div>
      <ul>
        {lines.map((line) => (
          <li key={line.name} translate={false}>
            <svg viewBox="0 0 20 4" aria-hidden="true">
              <path data-look={lookOf(line)} d="M1 2h18" />
            </svg>
            <bdi>{line.name}</bdi> <strong>{outcome(line)}</strong>
          </li>
        ))}
      </ul>
    </figure>
  );
}
