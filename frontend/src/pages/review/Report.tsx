import type { Schemas } from "../../api/client";
import { actionName } from "../../table/playback";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import { blunderSteps, isError, MARK_NAMES, markName, type Review } from "./marks";
import "./Report.css";

type Scores = Schemas["Scores"];

const points = (share: number) => plural(Math.round(100 * share), "point");

function skillSentence({ skill, marks }: Scores, isAssisted: boolean): string {
  if (isAssisted) return "An assisted game has no skill score.";
  if (skill === null) return "No choice in this game was clearly better than another.";
  const choices = Object.values(marks).reduce((sum, count) => sum + count, 0);
  return `How well you made ${plural(choices, "real choice")} on what you could see: 100 is the best move every time, and 50 is no better than chance.`;
}

function luckSentence({ luck, raised, lowered }: Scores): string {
  if (luck === null) return "No hidden card turned up, so luck had no part.";
  return `The cards that turned up raised the odds by ${points(raised)} and lowered them by ${points(lowered)}: 50 is even luck.`;
}

/** Such as "Skill 82 · Luck 41". */
export function scoresLabel({ skill, luck }: Scores): string {
  const parts = [skill !== null && `Skill\u00a0${skill}`, luck !== null && `Luck\u00a0${luck}`];
  return parts.filter(Boolean).join(" · ") || "Report";
}

function Score({ name, value, text }: { name: string; value: number | null; text: string }) {
  return (
    <div class="score">
      <h3>
        <span class="eyebrow">{name}</span> <b translate={false}>{value ?? "–"}</b>
      </h3>
      <p class="soft small">{text}</p>
    </div>
  );
}

interface ReportProps {
  review: Review;
  scores: Scores;
  isAssisted: boolean;
  onSeek: (index: number) => void;
  onTry: (steps: number[]) => void;
}

/** The game as a whole: its scores, and the moves worth a second look. */
export function Report({ review, scores, isAssisted, onSeek, onTry }: ReportProps) {
  const blunders = blunderSteps(review);
  const moments = [...review.frames.entries()].filter(
    ([, { choice, bad_luck }]) => bad_luck || isError(choice),
  );
  return (
    <div class="report stack">
      <Score name="Skill" value={scores.skill} text={skillSentence(scores, isAssisted)} />
      <Score name="Luck" value={scores.luck} text={luckSentence(scores)} />
      <dl class="mark-counts">
        {Object.entries(MARK_NAMES).map(([mark, name]) => (
          <div key={mark}>
            <dt class="soft small">{name}</dt>
            <dd translate={false}>{scores.marks[mark] ?? 0}</dd>
          </div>
        ))}
      </dl>
      {blunders.length > 0 && (
        <Button kind="primary" icon="restart" onClick={() => onTry(blunders)}>
          Try {blunders.length === 1 ? "the blunder" : `${blunders.length} blunders`} again
        </Button>
      )}
      {moments.length > 0 && (
        <ol class="moments" aria-label="Moves worth a look">
          {moments.map(([step, frame]) => (
            <li key={step}>
              <button type="button" onClick={() => onSeek(step - 1)}>
                <i class="mark" data-mark={frame.bad_luck ? "bad-luck" : frame.choice?.mark} />
                <b>{markName(frame)}</b> <span>{actionName(frame)}</span>{" "}
                <span class="soft">step {step}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
      <p class="soft small">
        The chart's line is the chance that the game could still be won, from the cards you had
        seen. The bar under it is whether it really could.
        {scores.sampled && " This game was long, so only a sample of its moves was weighed."}
      </p>
      <p class="soft small">
        Skill and luck are measured by a program, not by people. It tries many arrangements of the
        cards you had not seen, and never peeks.
      </p>
    </div>
  );
}
