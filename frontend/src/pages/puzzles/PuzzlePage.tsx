import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, isTemporary, unwrap } from "../../api/client";
import { onRefresh, refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { formatMove, type Move, stepFor, takeStep } from "../../rules/moves";
import { formatPosition, type Position, parsePosition } from "../../rules/position";
import { makesProgress } from "../../rules/progress";
import { shortName } from "../../rules/variants";
import { authLink } from "../../session/login";
import { hadLogin, me } from "../../session/me";
import { Dock } from "../../table/Dock";
import { Table } from "../../table/Table";
import { Button, IconButton, LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { messageOf } from "../../ui/States";
import { share } from "../../ui/share";
import { Heading } from "../play/Screen";
import { NoPuzzle, TO_LEARN } from "./NoPuzzle";
import { fetchPuzzle, type Outcome, type Puzzle, puzzleLink } from "./puzzles";
import { useVerdict, Verdict } from "./Verdict";

/** A move that the player has made, and the position after it. */
interface Made {
  move: string;
  position: Position;
}

type Stage =
  | { name: "looking" | "checking" }
  | { name: "failed"; error: unknown }
  | { name: "answered"; outcome: Outcome };

/** Moves that lead back to an earlier position are dropped, so an answer stays short. */
function withMove(start: Position, line: Made[], made: Made): Made[] {
  const positions = [start, ...line.map(({ position }) => position)].map(formatPosition);
  const earlier = positions.indexOf(formatPosition(made.position));
  return earlier < 0 ? [...line, made] : line.slice(0, earlier);
}

function instruction(puzzle: Puzzle, isFirstTry: boolean, hasMoved: boolean): string {
  if (hasMoved)
    return t`That card can move back, so this is not your answer yet. Make another move.`;
  if (puzzle.own) return t`This position is from one of your games. It is not rated.`;
  if (!isFirstTry || !puzzle.rated) return t`This try does not change your rating.`;
  return t`Play the move with the best chance to win.`;
}

function PuzzleScreen({ puzzle }: { puzzle: Puzzle }) {
  const start = useMemo(
    () => parsePosition(puzzle.variant, puzzle.position, puzzle.foundations),
    [puzzle],
  );
  const [line, setLine] = useState<Made[]>([]);
  const [stage, setStage] = useState<Stage>({ name: "looking" });
  /** The reply to the first answer on this visit. */
  const [first, setFirst] = useState<Outcome | null>(null);
  const verdict = useVerdict(start, stage.name === "answered" ? stage.outcome : null);
  const position = line.at(-1)?.position ?? start;

  const send = async (made: Made[]) => {
    setStage({ name: "checking" });
    try {
      const body = { moves: made.map(({ move }) => move) };
      const params = { path: { id: puzzle.id } };
      const outcome = await unwrap(api.POST("/api/v1/puzzles/{id}/answer", { params, body }));
      // A login that has ended is not refused: the answer becomes a guest's.
      if (me.value?.username) refresh("me");
      setFirst(first ?? outcome);
      setStage({ name: "answered", outcome });
    } catch (error) {
      setStage({ name: "failed", error });
    }
  };
  useEffect(() => {
    if (stage.name === "failed" && isTemporary(stage.error)) return onRefresh(() => send(line));
  }, [stage]);
  const move = (next: Move) => {
    const step = stepFor(position, next);
    if (!step) return;
    const made = { move: formatMove(next), position: takeStep(position, step) };
    const longer = withMove(start, line, made);
    setLine(longer);
    if (makesProgress(position, next)) send(longer);
  };
  const startAgain = () => {
    setLine([]);
    setStage({ name: "looking" });
  };
  const shareLink = () =>
    share([t`Can you find the best move?`, location.origin + puzzleLink(puzzle)].join("\n"));

  // A reply to an earlier visit's answer, given again, also names that answer's change.
  const change = puzzle.rated && verdict?.outcome === first ? (first?.change ?? null) : null;
  const dock = () => {
    if (verdict)
      return <Verdict {...verdict} puzzle={puzzle} change={change} onRetry={startAgain} />;
    if (stage.name === "checking") return <Dock icon="clock" title={t`Checking your move…`} />;
    if (stage.name === "failed") {
      return (
        <Dock icon="warning" title={t`Your move was not checked`} text={messageOf(stage.error)}>
          <Button onClick={startAgain}>{t`Start again`}</Button>
          {isTemporary(stage.error) && (
            <Button kind="primary" onClick={() => send(line)}>
              {t`Send it again`}
            </Button>
          )}
        </Dock>
      );
    }
    return (
      <Dock
        icon="hint"
        title={t`Find the best move`}
        text={instruction(puzzle, !first, line.length > 0)}
      >
        {line.length > 0 && (
          <Button icon="undo" onClick={() => setLine(line.slice(0, -1))}>
            {t`Undo`}
          </Button>
        )}
      </Dock>
    );
  };

  const { rating } = first ?? puzzle;
  const isLoggedOut = hadLogin.value && me.value?.username === null;
  const status = isLoggedOut
    ? t`You are logged out`
    : [shortName(puzzle.variant), t`Your rating: ${rating}`].join(" · ");
  return (
    <main class="screen review felt">
      <div class="review-bar night">
        <Heading title={t`Puzzle`} back={TO_LEARN}>
          <p key={status}>{status}</p>
        </Heading>
        {isLoggedOut && <LinkButton href={authLink("login")}>{t`Log in`}</LinkButton>}
        {!puzzle.own && !isLoggedOut && (
          <IconButton icon="share" label={t`Share this puzzle`} onClick={shareLink} />
        )}
      </div>
      <div class="replay trying">
        <Table
          position={position}
          onMove={stage.name === "looking" ? move : undefined}
          {...verdict?.table}
        >
          {dock()}
        </Table>
      </div>
    </main>
  );
}

export default function PuzzlePage({ id }: { id: string }) {
  const { data, error, reload } = useQuery(() => fetchPuzzle(id), [id], { once: true });
  useTitle(t`Puzzle`);
  if (data) return <PuzzleScreen puzzle={data} />;
  return <NoPuzzle doing={t`Finding a puzzle`} error={error} onRetry={reload} />;
}
