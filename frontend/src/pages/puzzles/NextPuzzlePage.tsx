import { t } from "@lingui/core/macro";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { ApiError } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { isUntouched } from "../../session/login";
import { Button } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { NoPuzzle } from "./NoPuzzle";
import { fetchNextPuzzle, hasPuzzles, puzzleLink } from "./puzzles";

const POLL_MS = 1000;
const MOST_POLLS = 90;

async function find(variant: string): Promise<{ address: string | null }> {
  if (!hasPuzzles(variant)) throw new ApiError(404, "not_found", t`This game has no puzzles.`);
  const [puzzle] = await Promise.all([fetchNextPuzzle(variant), import("./PuzzlePage")]);
  return { address: puzzle && puzzleLink(puzzle) };
}

/** Gives way to the puzzle's own address, so that a reload keeps the puzzle. */
function Finding({ variant }: { variant: string }) {
  const { route } = useLocation();
  const [polls, setPolls] = useState(0);
  const { data, error, reload } = useQuery(() => find(variant), [polls], { once: true });
  useLayoutEffect(() => {
    if (data?.address) return route(data.address, true);
    if (!data || polls === MOST_POLLS) return;
    const timer = setTimeout(() => setPolls(polls + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [data]);
  if (polls === MOST_POLLS) {
    const late = new Error(t`The site is busy, and has not made a new puzzle yet.`);
    return <NoPuzzle doing="" error={late} onRetry={() => setPolls(0)} />;
  }
  const doing = data && !data.address ? t`Making a new puzzle` : t`Finding a puzzle`;
  return <NoPuzzle doing={doing} error={error} onRetry={reload} />;
}

/** An address that was only opened asks first, so that a crawler does not become a guest. */
export default function NextPuzzlePage({ variant }: { variant: string }) {
  const [isAsking, setIsAsking] = useState(isUntouched);
  useTitle(t`Puzzles`);
  useEffect(() => void import("./PuzzlePage").catch(() => {}), []);
  if (!isAsking || !hasPuzzles(variant)) return <Finding variant={variant} />;
  return (
    <NoPuzzle doing="">
      <Empty icon="hint" title={shortName(variant)}>
        <p class="soft">{t`Find the best move in a position from a real deal.`}</p>
        <Button kind="primary" icon="play" large onClick={() => setIsAsking(false)}>
          {t`Start a puzzle`}
        </Button>
      </Empty>
    </NoPuzzle>
  );
}
