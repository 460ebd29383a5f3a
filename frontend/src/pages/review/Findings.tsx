import { isWon } from "../../rules/endings";
import { type Move, parseMove } from "../../rules/moves";
import { Dock } from "../../table/Dock";
import { actionName, type Playback } from "../../table/playback";
import { moveName } from "../../table/speech";
import { Button } from "../../ui/Button";
import { comparison, isError, type Review, type ReviewFrame } from "./marks";

/** The move that would have kept the win. After a slip or a blunder, the player looks for one. */
export function betterMoveAt({ frames }: Review, index: number): Move | null {
  const next = frames[index + 1];
  return isError(next?.choice) ? null : parseMove(next?.better ?? "");
}

interface FindingsProps {
  review: Review;
  playback: Playback;
  onWatch: (frame: number) => void;
  onTry: (steps: number[]) => void;
}

type Words = [title: string, text: string];

function summary({ frames, turning_point }: Review): Words {
  const [first, last] = [frames[0]?.verdict, frames.at(-1)?.verdict];
  if (first === "lost") return ["This deal could never be won", "It was the shuffle, not you."];
  const luck = frames[turning_point ?? 0]?.bad_luck ? "That was bad luck. " : "";
  if (turning_point && last === "lost") {
    const title = `The win slipped away at step ${turning_point}`;
    return [title, `${luck}Until then the game could be won.`];
  }
  if (turning_point)
    return [`You lost the win at step ${turning_point}`, `${luck}An undo brought it back.`];
  if (frames.every(({ verdict }) => verdict === "winnable")) {
    return ["No move threw the win away", "The game could be won at every step."];
  }
  return ["No mistake was found", "The solver could not settle every position."];
}

/** Of the move about to be made, if it deserves a word. */
function before(next: ReviewFrame): Words | null {
  const [played, better] = [actionName(next), parseMove(next.better ?? "")];
  if (isError(next.choice)) {
    const cost = better ? "It threw the win away. " : "";
    return [`${played} was a ${next.choice.mark}`, cost + comparison(next.choice)];
  }
  if (!better) return null;
  if (next.bad_luck) {
    const text = `${played} was as good as any move on what you could see. As the hidden cards lay, ${moveName(better)} keeps the win.`;
    return ["Bad luck", text];
  }
  const cost = next.choice ? "which was nearly as good by the odds, but" : "which";
  return [`${moveName(better)} keeps the win`, `You played ${played}, ${cost} threw it away.`];
}

/** Of the move just made, if it lost the win. */
function after(here: ReviewFrame): Words | null {
  if (!here.better) return null;
  const title = here.bad_luck ? "Bad luck: this move lost the win" : "This move threw the win away";
  return [title, `After ${actionName(here)}, no line wins.`];
}

/** What the review has to say: of this frame if it is a turning point, and else of the game. */
export function Findings({ review, playback, onWatch, onTry }: FindingsProps) {
  const { state, frames, done, total, turning_point } = review;
  const { index, position, seek } = playback;
  if (state === "secret") {
    return (
      <Dock
        icon="lock"
        title="Others are still playing this deal"
        text="The review and a solution come when it closes."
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
  const [here, next] = [frames[index], frames[index + 1]];
  const coming = next && before(next);
  if (coming) {
    const canTry = isError(next.choice);
    return (
      <Dock icon={canTry ? "warning" : "hint"} title={coming[0]} text={coming[1]}>
        {canTry ? (
          <Button kind="primary" onClick={() => onTry([index + 1])}>
            Try again
          </Button>
        ) : (
          <Button onClick={() => seek(index + 1)}>See my move</Button>
        )}
        {watch}
      </Dock>
    );
  }
  const [title, text] = (here && after(here)) ?? summary(review);
  const lesson = here?.better ? index : turning_point;
  return (
    <Dock icon={lesson ? "warning" : "info"} title={title} text={text}>
      {lesson && <Button onClick={() => seek(lesson - 1)}>Better move</Button>}
      {watch}
    </Dock>
  );
}
