import { isError, percent, type Review } from "./marks";
import "./OddsChart.css";

/** Each frame's verdict along the timeline, with a flag on every move that lost the win. */
function Verdicts({ frames }: Pick<Review, "frames">) {
  const last = Math.max(frames.length - 1, 1);
  const share = (steps: number) => `${(100 * steps) / last}%`;
  const stretches = frames.flatMap(({ verdict, better }, index) =>
    verdict === frames[index - 1]?.verdict
      ? []
      : { verdict, better, start: Math.max(index - 0.5, 0) },
  );
  return (
    <>
      {stretches.map(({ verdict, better, start }, at) => (
        <i
          key={start}
          class={better ? "verdict mistake" : "verdict"}
          data-verdict={verdict}
          style={{ left: share(start), width: share((stretches[at + 1]?.start ?? last) - start) }}
        />
      ))}
    </>
  );
}

/** The odds through the game, drawn above the timeline. The slider's own text reads them out. */
export function OddsChart({ review: { frames }, index }: { review: Review; index: number }) {
  const last = Math.max(frames.length - 1, 1);
  const points = frames.flatMap((frame, step) =>
    frame.odds === null ? [] : { frame, step, x: (100 * step) / last, y: 100 - 100 * frame.odds },
  );
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const here = points.find(({ step }) => step === index);
  return (
    <>
      {points.length > 0 && (
        <div class="odds-chart" aria-hidden="true">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <polygon points={`${points[0]?.x},100 ${line} ${points.at(-1)?.x},100`} />
            <polyline points={line} />
          </svg>
          {points.map(
            ({ frame: { choice, bad_luck }, step, x, y }) =>
              (bad_luck || isError(choice)) && (
                <i
                  key={step}
                  class="mark"
                  data-mark={bad_luck ? "bad-luck" : choice?.mark}
                  style={{ left: `${x}%`, top: `${y}%` }}
                />
              ),
          )}
          <span
            class="odds-cursor"
            data-side={index > last / 2 ? "left" : "right"}
            data-high={(here && here.y > 50) || undefined}
            style={{ left: `${(100 * index) / last}%` }}
          >
            {here && <b translate={false}>{percent(here.frame.odds ?? 0)}</b>}
          </span>
        </div>
      )}
      <Verdicts frames={frames} />
    </>
  );
}
