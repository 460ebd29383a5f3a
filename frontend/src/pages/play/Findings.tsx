import type { Schemas } from "../../api/client";
import { isWon } from "../../rules/endings";
import { type Move, parseMove } from "../../rules/moves";
import { Dock } from "../../table/Dock";
import { actionName, type Playback } from "../../table/playback";
import { moveName } from "../../table/speech";
import { Button } from "../../ui/Button";

export type Review = Schemas["Review"];

/** The move that would have kept the win, if the one played from this frame threw it away. */
export function betterMoveAt({ frames }: Review, index: number): Move | null {
  return parseMove(frames[index + 1]?.better ?? "");
}

/** Each frame's verdict along the timeline, with a flag on every move that lost the win. */
export function VerdictTrack({ review: { frames } }: { review: Review }) {
  const share = (steps: number) => `${(100 * steps) / Math.max(frames.length - 1, 1)}%`;
  const stretches = frames.flatMap(({ verdict, better }, index) =>
    verdict === frames[index - 1]?.verdict
      ? []
      : { verdict, better, start: Math.max(index - 0.5, 0) },
  );
  return (
    <>
      {stretches.map(({ verdict, better, start }, at) => {
        const end = stretches[at + 1]?.start ?? Math.max(frames.length - 1, 1);
        return (
          <i
            key={start}
            class={better ? "verdict mistake" : "verdict"}
            data-verdict={verdict}
            style={{ left: share(start), width: share(end - start) }}
          />
        );
      })}
    </>
  );
}

interface FindingsProps {
  review: Review;
  playback: Playback;
  onWatch: (frame: number) => void;
}

function summary({ frames, turning_point }: Review): [title: string, text: string] {
  const [first, last] = [frames[0]?.verdict, frames.at(-1)?.verdict];
  if (first === "lost") return ["This deal could never be won", "It was the shuffle, not you."];
  if (turning_point && last === "lost") {
    return [`The win slipped away at step ${turning_point}`, "Until then the game could be won."];
  }
  if (turning_point)
    return [`You lost the win at step ${turning_point}`, "An undo brought it back."];
  if (frames.every(({ verdict }) => verdict === "winnable")) {
    return ["No move threw the win away", "The game could be won at every step."];
  }
  return ["No mistake was found", "The solver could not settle every position."];
}

/** What the review has to say: of this frame if it is a turning point, and else of the game. */
export function Findings({ review, playback: { index, position, seek }, onWatch }: FindingsProps) {
  const { state, frames, done, total, turning_point } = review;
  if (state === "secret") {
    return (
      <Dock
        icon="lock"
        title="This board is still open"
        text="Verdicts and a solution come when it closes."
      />
    );
  }
  if (state === "working") {
    return (
      <Dock icon="review" title="Judging each position">
        <progress aria-label="Positions judged" value={done} max={total} />
      </Dock>
    );
  }
  // A won position has no moves left to watch, so its solution starts from the deal.
  const latest = isWon(position) ? 0 : index;
  const lastWinnable = frames.findLastIndex(
    ({ verdict }, at) => verdict === "winnable" && at <= latest,
  );
  const watch = lastWinnable >= 0 && (
    <Button onClick={() => onWatch(lastWinnable)}>Watch a solution</Button>
  );
  const better = betterMoveAt(review, index);
  const next = frames[index + 1];
  const here = frames[index];
  if (better && next) {
    return (
      <Dock
        icon="hint"
        title={`${moveName(better)} keeps the win`}
        text={`You played ${actionName(next)}, which threw it away.`}
      >
        <Button onClick={() => seek(index + 1)}>See my move</Button>
        {watch}
      </Dock>
    );
  }
  const [title, text] = here?.better
    ? ["This move threw the win away", `After ${actionName(here)}, no line wins.`]
    : summary(review);
  const lesson = here?.better ? index : turning_point;
  return (
    <Dock icon={lesson ? "warning" : "info"} title={title} text={text}>
      {lesson && <Button onClick={() => seek(lesson - 1)}>Better move</Button>}
      {watch}
    </Dock>
  );
}
