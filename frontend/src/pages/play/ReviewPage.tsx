import { useEffect, useState } from "preact/hooks";
import { ApiError, api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { fetchGame, type Game } from "../../game/server";
import { type Frame, usePlayback } from "../../table/playback";
import { ReplayViewer } from "../../table/ReplayViewer";
import { Table } from "../../table/Table";
import { Transport } from "../../table/Transport";
import { attempt } from "../../ui/attempt";
import { Button, LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/useTitle";
import { shortName } from "../common/variants";
import { betterMoveAt, Findings, type Review, VerdictTrack } from "./Findings";
import { Heading, Waiting } from "./Screen";
import { dealName, VERDICT_NAMES } from "./wording";
import "./ReviewPage.css";

const POLL_MS = 500;

function ReviewScreen({ game, review }: { game: Game; review: Review }) {
  const playback = usePlayback(game.variant, review.frames);
  const { index, position, playing, seek } = playback;
  const [solution, setSolution] = useState<Frame[] | null>(null);
  const verdict = review.frames[index]?.verdict;

  // A lost game opens at its lesson, unless the player has begun to look around.
  useEffect(() => {
    const isUntouched = index === 0 && !playing;
    if (review.turning_point && game.status !== "won" && isUntouched)
      seek(review.turning_point - 1);
  }, [review.turning_point]);

  const watchSolution = (frame: number) =>
    attempt(async () => {
      const params = { path: { id: game.id }, query: { frame } };
      setSolution((await unwrap(api.GET("/api/v1/games/{id}/solution", { params }))).frames);
    });

  return (
    <main class="screen review felt">
      <div class="review-bar night">
        <Heading
          title={solution ? "A solution" : "Review"}
          back={{ href: `/game/${game.id}`, label: "Back to the game" }}
        >
          <p>
            {shortName(game.variant)} · {dealName(game)}
          </p>
        </Heading>
        {solution && <Button onClick={() => setSolution(null)}>Back to my game</Button>}
      </div>
      {solution ? (
        <ReplayViewer variant={game.variant} frames={solution} autoplay />
      ) : (
        <div class="replay">
          <Table position={position} suggestion={betterMoveAt(review, index)} hushed={playing}>
            <Findings review={review} playback={playback} onWatch={watchSolution} />
          </Table>
          <Transport
            playback={playback}
            track={review.state === "done" ? <VerdictTrack review={review} /> : undefined}
            remark={verdict ? VERDICT_NAMES[verdict] : undefined}
          />
        </div>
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
  useTitle("Review");
  useEffect(() => {
    if (review.data?.state !== "working") return;
    const timer = setTimeout(review.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [review.data]);

  if (game.data && review.data) return <ReviewScreen game={game.data} review={review.data} />;
  const error = game.error ?? review.error;
  const retry = () => {
    game.reload();
    review.reload();
  };
  return (
    <Waiting title="Review" doing="Fetching your game" error={error} onRetry={retry}>
      {error instanceof ApiError && error.code === "game_in_play" && (
        <LinkButton href={`/game/${id}`}>Back to the game</LinkButton>
      )}
    </Waiting>
  );
}
