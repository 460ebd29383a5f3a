/** What a review shows: its scores, its remarks on each move, and its chart. */

import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import type { Game } from "../../game/state";
import { UNSEEN } from "../../rules/cards";
import { type Move, parseMove } from "../../rules/moves";
import { isWon } from "../../rules/progress";
import { VARIANTS, type Variant } from "../../rules/variants";
import { Dock } from "../../table/Dock";
import { actionName, type Playback } from "../../table/playback";
import { moveName } from "../../table/speech";
import { Button } from "../../ui/Button";
import { formatPercent } from "../../ui/format";
import { type BoardName, fetchBoard } from "../common/boards";
import { localMoment } from "../common/dates";
import { VERDICT_NAMES } from "../common/deals";

export type Review = Schemas["Review"];
export type ReviewFrame = Schemas["ReviewFrame"];
export type Weighing = Schemas["Weighing"];

const MARK_NAMES = {
  best: t({
    message: "Best",
    context: "move",
    comment: "The mark of a move in a review. Keep it short.",
  }),
  fine: t({
    message: "Good",
    context: "move",
    comment: "The mark of a move in a review. Keep it short.",
  }),
  slip: t`Mistake`,
  blunder: t`Big mistake`,
} as const;

/** How many moves got each mark, with the label under that number. */
function markCounts({ best = 0, fine = 0, slip = 0, blunder = 0 }: Scores["marks"]) {
  return [
    [best, plural({ moves: best }, { one: "Best move", other: "Best moves" })],
    [fine, plural({ moves: fine }, { one: "Good move", other: "Good moves" })],
    [slip, plural({ moves: slip }, { one: "Mistake", other: "Mistakes" })],
    [blunder, plural({ moves: blunder }, { one: "Big mistake", other: "Big mistakes" })],
  ] as const;
}

export function percent(share: number): string {
  return formatPercent(Math.round(100 * share));
}

function isError(choice: Weighing | null | undefined): choice is Weighing {
  return choice?.mark === "slip" || choice?.mark === "blunder";
}

/** What the move that led to a frame is called, if it was a real choice. */
export function markName({ choice, bad_luck }: ReviewFrame): string | undefined {
  return bad_luck ? t`Bad luck` : choice ? MARK_NAMES[choice.mark] : undefined;
}

/** The steps whose move was a blunder. One that was made again is listed once. */
function blunderSteps({ frames }: Review): number[] {
  const made = (step: number) => `${frames[step - 1]?.position} ${frames[step]?.action}`;
  return [...frames.keys()]
    .filter((step) => frames[step]?.choice?.mark === "blunder")
    .filter((step, at, all) => all.findIndex((other) => made(other) === made(step)) === at);
}

/** What could be known. The odds never depend on where the hidden cards lay. */
export function comparison(variant: Variant, { odds, best_odds }: Weighing): string {
  const [chance, best] = [percent(odds), percent(best_odds)];
  if (VARIANTS[variant].by_suit)
    return t`If the game could be won before this move, the chance after it was ${chance}. After the best move it was ${best}.`;
  return t`From the cards you had seen, the chance after this move was ${chance}. After the best move it was ${best}.`;
}

const hasHiddenCards = (frame?: ReviewFrame) => Boolean(frame?.position.includes(UNSEEN));

/** A frame's odds and its verdict on one line, so that neither reads as denying the other. */
export function outlook(variant: Variant, frame: ReviewFrame): string | undefined {
  const { odds, verdict } = frame;
  if (!verdict) return undefined;
  // By suit, the odds of any deal are a few percent, even if it was chosen because it can be won.
  if (odds === null || !hasHiddenCards(frame) || VARIANTS[variant].by_suit)
    return VERDICT_NAMES[verdict];
  const truth = {
    winnable: t({ message: "It could be won.", comment: "It is the game." }),
    lost: t({ message: "It could not be won.", comment: "It is the game." }),
    unknown: "",
  };
  const seen = t({
    message: `${{ chance: percent(odds) }} from the cards seen.`,
    comment: "The chance to win, judged only by the cards seen so far. Keep it short.",
  });
  return `${seen} ${truth[verdict]}`.trim();
}

/** What a move really did to the game. */
function outcome(from: ReviewFrame, { verdict }: ReviewFrame): string {
  if (verdict === "unknown" || from.verdict === "unknown") return "";
  if (verdict === "winnable")
    return t({ message: "The game could still be won after it.", comment: "It is a move." });
  return from.verdict === "lost"
    ? t`The game was already lost.`
    : t({ message: "It lost the game.", comment: "It is a move." });
}

type Scores = Schemas["Scores"];

/** As in games/models.py. */
const SKILL_FROM_MOVES = 10;

function skillSentence({ skill, marks }: Scores, { assisted, moves }: Game): string {
  if (assisted) return t`A game with help has no skill score.`;
  if (skill === null && moves < SKILL_FROM_MOVES)
    return plural(
      { moves: SKILL_FROM_MOVES },
      {
        one: "A game of under # move has no skill score.",
        other: "A game of under # moves has no skill score.",
      },
    );
  if (skill === null) return t`No choice in this game was clearly better than another.`;
  const choices = Object.values(marks).reduce((sum, count) => sum + count, 0);
  return t`How well you made ${plural(choices, { one: "# choice", other: "# choices" })}, from the cards you could see. 100 means the best move every time. 50 is the same as choosing at random.`;
}

function luckSentence({ luck, raised, lowered }: Scores): string {
  if (luck === null) return t`No hidden card turned up, so luck had no part.`;
  const [up, down] = [Math.round(100 * raised), Math.round(100 * lowered)];
  return t`The cards that turned up raised your chance by ${plural(up, { one: "# point", other: "# points" })} and lowered it by ${plural(down, { one: "# point", other: "# points" })}. 50 means neither good nor bad luck.`;
}

/** Such as "Skill 82 · Luck 41". */
export function scoresLabel({ skill, luck }: Scores): string {
  const parts = [skill !== null && t`Skill ${skill}`, luck !== null && t`Luck ${luck}`];
  return (
    parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join("\u00a0· ") ||
    t`Details`
  );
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
  game: Game;
  onSeek: (index: number) => void;
  onTry: (steps: number[]) => void;
}

/** The game as a whole: its scores, and the moves worth a second look. */
export function Report({ review, scores, game, onSeek, onTry }: ReportProps) {
  const blunders = blunderSteps(review);
  const { by_suit } = VARIANTS[game.variant];
  const moments = [...review.frames.entries()].filter(
    ([, { choice, bad_luck }]) => bad_luck || isError(choice),
  );
  return (
    <div class="report stack">
      <Score name={t`Skill`} value={scores.skill} text={skillSentence(scores, game)} />
      {!by_suit && <Score name={t`Luck`} value={scores.luck} text={luckSentence(scores)} />}
      <dl class="mark-counts">
        {markCounts(scores.marks).map(([count, name]) => (
          <div key={name}>
            <dt class="soft small">{name}</dt>
            <dd translate={false}>{count}</dd>
          </div>
        ))}
      </dl>
      {blunders.length > 0 && (
        <Button kind="primary" icon="restart" onClick={() => onTry(blunders)}>
          {blunders.length === 1
            ? t`Correct the big mistake`
            : plural(
                { mistakes: blunders.length },
                { one: "Correct # big mistake", other: "Correct # big mistakes" },
              )}
        </Button>
      )}
      {moments.length > 0 && (
        <ol class="moments" aria-label={t`Important moves`}>
          {moments.map(([step, frame]) => (
            <li key={step}>
              <button type="button" onClick={() => onSeek(step - 1)}>
                <i class="mark" data-mark={frame.bad_luck ? "bad-luck" : frame.choice?.mark} />
                <b>{markName(frame)}</b> <span>{actionName(frame)}</span>{" "}
                <span class="soft">
                  {t({ message: `step ${step}`, comment: "The number of a move in a review." })}
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
      <p class="soft small">
        {by_suit
          ? t`The chart's line is the chance that each move kept the win, from the cards you had seen. The bar under it is whether the game really could be won.`
          : t`The chart's line is the chance that the game could still be won, from the cards you had seen. The bar under it is whether it really could.`}{" "}
        {scores.sampled && t`This game was long, so the coach checked only some of its moves.`}
      </p>
      <p class="soft small">
        {t`The coach is a program. It tries many arrangements of the cards that you had not seen.`}
      </p>
    </div>
  );
}

/** The move that would have kept the win. After a slip or a blunder, the player looks for one. */
export function betterMoveAt({ frames }: Review, index: number): Move | null {
  const next = frames[index + 1];
  return isError(next?.choice) ? null : parseMove(next?.better ?? "");
}

interface FindingsProps {
  board: BoardName | null;
  review: Review;
  playback: Playback;
  onWatch: (frame: number) => void;
  onTry: (steps: number[]) => void;
}

type Words = [title: string, text: string];

/** The step that mattered most: the last that lost the game, or else the worst mistake. */
export function keyStep({ frames, turning_point }: Review): number | null {
  if (turning_point) return turning_point;
  const costs = frames.map(({ choice }) => (isError(choice) ? choice.best_odds - choice.odds : 0));
  const worst = Math.max(0, ...costs);
  return worst ? costs.indexOf(worst) : null;
}

/** The whole game in one sentence, which names the move that mattered most. */
function summary(review: Review): string {
  const { frames, turning_point } = review;
  const step = keyStep(review);
  const key = step ? frames[step] : undefined;
  if (frames[0]?.verdict === "lost") return t`This deal could never be won.`;
  if (!key) {
    return frames.every(({ verdict }) => verdict === "winnable")
      ? t`You made no mistake, and the game could be won at every step.`
      : t`The coach found no mistake, but it could not check every position.`;
  }
  const move = actionName(key);
  if (!turning_point) return t`This move was your biggest mistake: ${move}.`;
  if (frames.at(-1)?.verdict === "winnable")
    return t`This move lost the game, until you undid it: ${move}.`;
  return key.bad_luck
    ? t`This move lost the game by bad luck: ${move}.`
    : t`This move lost the game: ${move}.`;
}

/** What a review says first. The table shows the position before the move that it names. */
export function Opening({ review, onExplain }: { review: Review; onExplain: () => void }) {
  return (
    <Dock icon="review" title={summary(review)}>
      <Button kind="primary" onClick={onExplain}>
        {t`Explain`}
      </Button>
    </Dock>
  );
}

/** The remark on the next move, if it is a mistake or loses the game. */
function before(variant: Variant, here: ReviewFrame, next: ReviewFrame): Words | null {
  const [move, better] = [actionName(next), parseMove(next.better ?? "")];
  if (isError(next.choice)) {
    const title =
      next.choice.mark === "blunder"
        ? t({
            message: `Your next move, ${move}, was a big mistake`,
            comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
          })
        : t({
            message: `Your next move, ${move}, was a mistake`,
            comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
          });
    return [title, `${comparison(variant, next.choice)} ${outcome(here, next)}`];
  }
  if (!better) return null;
  const keeps = t({
    message: `After ${{ move: moveName(better) }}, the game can still be won`,
    comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
  });
  if (!next.choice)
    return [
      keeps,
      t({
        message: `Your next move, ${move}, lost the game.`,
        comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
      }),
    ];
  const instead = t({
    message: `After ${{ move: moveName(better) }}, the game can still be won.`,
    comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
  });
  return next.bad_luck
    ? [
        t`Your next move was bad luck`,
        [
          t({
            message: `From the cards you had seen, ${move} was as good as any move.`,
            comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
          }),
          instead,
        ].join(" "),
      ]
    : [
        t`Your next move lost the game`,
        [
          t({
            message: `From the cards you had seen, ${move} was nearly as good as any move.`,
            comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
          }),
          instead,
        ].join(" "),
      ];
}

/** The remark on the move just made, if it was a mistake or lost the game. */
function after(variant: Variant, from: ReviewFrame, here: ReviewFrame): Words | null {
  if (isError(here.choice) && !here.better) {
    const title =
      here.choice.mark === "blunder" ? t`This move was a big mistake` : t`This move was a mistake`;
    return [title, `${comparison(variant, here.choice)} ${outcome(from, here)}`];
  }
  if (!here.better) return null;
  const title = here.bad_luck ? t`Bad luck: this move lost the game` : t`This move lost the game`;
  return [
    title,
    t({
      message: `After ${{ move: actionName(here) }}, the game cannot be won.`,
      comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
    }),
  ];
}

/** A race's deal has no board, and so no time to name. */
function Secret({ board }: { board: BoardName | null }) {
  const closes = useQuery(async () => board && fetchBoard(board), []).data?.final_at;
  const text = closes
    ? t`The review and a solution come when the board closes: ${{ time: localMoment(closes) }}.`
    : t({
        message: "The review and a solution come when it closes.",
        comment: "It is a deal that others are still playing.",
      });
  return <Dock icon="lock" title={t`Others are still playing this deal`} text={text} />;
}

/** The remark on this frame if it is a turning point, and otherwise on the whole game. */
export function Findings({ board, review, playback, onWatch, onTry }: FindingsProps) {
  const { state, frames, done, total } = review;
  const { index, position, seek } = playback;
  if (state === "secret") return <Secret board={board} />;
  if (state === "working") {
    return (
      <Dock icon="review" title={t`The coach is checking your moves`}>
        <progress aria-label={t`Positions checked`} value={done} max={total} />
      </Dock>
    );
  }
  // A won position has no moves left to watch, so its solution starts from the deal.
  const latest = isWon(position) ? 0 : index;
  const lastWinnable = frames.findLastIndex(
    ({ verdict }, at) => verdict === "winnable" && at <= latest,
  );
  const watch = lastWinnable >= 0 && (
    <Button onClick={() => onWatch(lastWinnable)}>{t`Watch a solution`}</Button>
  );
  const [from, here, next] = [frames[index - 1], frames[index], frames[index + 1]];
  const coming = here && next && before(position.variant, here, next);
  if (coming) {
    const canTry = isError(next.choice);
    return (
      <Dock icon={canTry ? "warning" : "hint"} title={coming[0]} text={coming[1]}>
        {canTry ? (
          <Button kind="primary" onClick={() => onTry([index + 1])}>
            {t`Try again`}
          </Button>
        ) : (
          <Button onClick={() => seek(index + 1)}>{t`See my move`}</Button>
        )}
        {watch}
      </Dock>
    );
  }
  const made = from && here && after(position.variant, from, here);
  const [title, text] = made ?? [summary(review)];
  const lesson = made ? index : keyStep(review);
  return (
    <Dock icon={lesson ? "warning" : "info"} title={title} text={text}>
      {lesson && (
        <Button onClick={() => seek(lesson - 1)}>
          {t({ message: "Better move", comment: "A button that shows a better move." })}
        </Button>
      )}
      {watch}
    </Dock>
  );
}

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

/** By suit, the chart follows what each move kept, for as long as there was a win to keep. */
function charted(variant: Variant, { odds, choice, verdict }: ReviewFrame): number | null {
  if (!VARIANTS[variant].by_suit) return odds;
  return choice?.odds ?? (verdict === "winnable" ? 1 : null);
}

interface ChartProps {
  variant: Variant;
  review: Review;
  index: number;
}

/** The odds through the game, drawn above the timeline. `outlook` puts them in words. */
export function OddsChart({ variant, review: { frames }, index }: ChartProps) {
  const last = Math.max(frames.length - 1, 1);
  const points = frames.flatMap((frame, step) => {
    const odds = charted(variant, frame);
    return odds === null ? [] : { frame, step, x: (100 * step) / last, y: 100 - 100 * odds };
  });
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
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
          <span class="odds-cursor" style={{ left: `${(100 * index) / last}%` }} />
        </div>
      )}
      <Verdicts frames={frames} />
    </>
  );
}
