import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { fetchGame } from "../../game/server";
import type { Game } from "../../game/state";
import { parseMove } from "../../rules/moves";
import { shortName, VARIANTS } from "../../rules/variants";
import { type Frame, usePlayback } from "../../table/playback";
import { PlaybackBar, ReplayViewer } from "../../table/Replay";
import { Table } from "../../table/Table";
import { Button, LinkButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useTitle } from "../../ui/Page";
import { attempt } from "../../ui/Toasts";
import { dealName } from "../common/deals";
import { Heading, useBackButton, Waiting } from "../play/Screen";
import {
  betterMoveAt,
  Findings,
  keyStep,
  markName,
  OddsChart,
  Opening,
  outlook,
  Report,
  type Review,
  scoresLabel,
} from "./Report";
import { TryAgain } from "./TryAgain";

const POLL_MS = 500;
const RETRY_MS = 5000;
const TITLE = t({
  message: "Review",
  comment: "A noun: what the coach says about a finished game.",
});

function ReviewScreen({ game, review }: { game: Game; review: Review }) {
  const { frames, scores } = review;
  const playback = usePlayback(game.variant, frames);
  const reportTitle = VARIANTS[game.variant].by_suit ? t`Skill` : t`Skill and luck`;
  const { index, position, playing, seek } = playback;
  const [solution, setSolution] = useState<Frame[] | null>(null);
  const [trying, setTrying] = useState<{ steps: number[]; at: number } | null>(null);
  const [showsReport, setShowsReport] = useState(false);
  const frame = frames[index];
  const mark = frame && markName(frame);

  // A review opens before the move that mattered most, unless the player has moved the timeline.
  const key = keyStep(review);
  const [openedAt, setOpenedAt] = useState<number | null>(null);
  useEffect(() => {
    if (index !== openedAt) setOpenedAt(null);
  }, [index]);
  useEffect(() => {
    if (!key || playing || index !== (openedAt ?? 0)) return;
    seek(key - 1);
    setOpenedAt(key - 1);
  }, [key]);
  const opening = index === openedAt;
  const suggestion = opening
    ? parseMove(frames[index + 1]?.action ?? "")
    : betterMoveAt(review, index);

  const watchSolution = (from: number) =>
    attempt(async () => {
      const params = { path: { id: game.id }, query: { frame: from } };
      setSolution((await unwrap(api.GET("/api/v1/games/{id}/solution", { params }))).frames);
    });
  const goTo = (to: number) => {
    setShowsReport(false);
    setOpenedAt(null);
    seek(to);
  };
  const tryAgain = (steps: number[], at = 0) => {
    const step = steps[at];
    if (step) goTo(step - 1);
    setTrying(step ? { steps, at } : null);
  };
  const comeBack = () => {
    setSolution(null);
    setTrying(null);
    setShowsReport(false);
  };
  const isAway = solution || trying;
  useBackButton(isAway || showsReport ? comeBack : null);

  const report = scores && (
    <Report review={review} scores={scores} game={game} onSeek={goTo} onTry={tryAgain} />
  );
  const body = () => {
    if (solution) return <ReplayViewer variant={game.variant} frames={solution} autoplay />;
    if (trying) {
      const { steps, at } = trying;
      const label = at + 1 < steps.length ? t`Next mistake` : t`Done`;
      const nextButton = { label, go: () => tryAgain(steps, at + 1) };
      return (
        <TryAgain
          key={at}
          game={game}
          frames={frames}
          step={steps[at] ?? 0}
          nextButton={nextButton}
        />
      );
    }
    return (
      <div class="review-body">
        <div class="replay">
          <Table position={position} suggestion={suggestion} silent={playing}>
            {opening ? (
              <Opening review={review} onExplain={() => setOpenedAt(null)} />
            ) : (
              <Findings
                board={game.daily}
                review={review}
                playback={playback}
                onWatch={watchSolution}
                onTry={tryAgain}
              />
            )}
          </Table>
          <PlaybackBar
            playback={playback}
            track={
              review.state === "done" ? (
                <OddsChart variant={game.variant} review={review} index={index} />
              ) : undefined
            }
            remark={
              mark &&
              t({
                message: `Last move: ${mark}`,
                comment: "mark is Best, Good, Mistake, Big mistake or Bad luck.",
              })
            }
            reading={frame && outlook(game.variant, frame)}
          />
        </div>
        {report && (
          <aside class="review-side night" aria-labelledby="report-title">
            <h2 id="report-title" class="visually-hidden">
              {reportTitle}
            </h2>
            {report}
          </aside>
        )}
      </div>
    );
  };

  const count =
    trying &&
    trying.steps.length > 1 &&
    t({
      message: `${{ number: trying.at + 1 }} of ${{ count: trying.steps.length }}`,
      comment: "Which of several: 2 of 3.",
    });
  return (
    <main class="screen review felt">
      <div class="review-bar night">
        <Heading
          title={solution ? t`A solution` : trying ? t`Try again` : TITLE}
          back={
            isAway
              ? { onClick: comeBack, label: t`Back to the review` }
              : { href: `/game/${game.id}`, label: t`Back to the game` }
          }
        >
          <p key={count}>{count || `${shortName(game.variant)} · ${dealName(game)}`}</p>
        </Heading>
        {scores && !isAway && (
          <div class="opens-report">
            <Button onClick={() => setShowsReport(true)}>{scoresLabel(scores)}</Button>
          </div>
        )}
      </div>
      {body()}
      {showsReport && (
        <Dialog title={reportTitle} onClose={() => setShowsReport(false)}>
          {report}
        </Dialog>
      )}
    </main>
  );
}

export default function ReviewPage({ id }: { id: string }) {
  const params = { path: { id } };
  const game = useQuery(() => fetchGame(id), [id], { once: true });
  const review = useQuery(() => unwrap(api.GET("/api/v1/games/{id}/review", { params })), [id], {
    once: true,
  });
  useTitle(TITLE);
  useEffect(() => {
    const { state, scores } = review.data ?? {};
    if (state !== "working" && (state !== "done" || scores)) return;
    const timer = setTimeout(review.reload, review.error ? RETRY_MS : POLL_MS);
    return () => clearTimeout(timer);
  }, [review.data, review.error]);

  if (game.data && review.data) return <ReviewScreen game={game.data} review={review.data} />;
  const error = game.error ?? review.error;
  const retry = () => {
    game.reload();
    review.reload();
  };
  return (
    <Waiting title={TITLE} doing={t`Loading your game`} error={error} onRetry={retry}>
      {error instanceof ApiError && error.code === "game_in_play" && (
        <LinkButton href={`/game/${id}`}>{t`Back to the game`}</LinkButton>
      )}
    </Waiting>
  );
}
