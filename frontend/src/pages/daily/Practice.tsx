import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { Button, LinkButton } from "../../ui/Button";
import { dayDate } from "../common/dates";
import { useDealer } from "../play/start";
import { type Board, type BoardName, fetchBoard } from "./boards";

const DAY_MS = 86_400_000;

/** Yesterday's, except in the hour after midnight, when that one is still open. */
async function lastClosedBefore({ date, variant }: BoardName): Promise<Board | null> {
  const params = { path: { date, variant } };
  const { previous } = await unwrap(api.GET("/api/v1/daily/{date}/{variant}/adjacent", { params }));
  const board = previous ? await fetchBoard({ date: previous, variant }) : null;
  return !board || board.deal ? board : lastClosedBefore(board);
}

/** Something to play before today's board. A guest, who cannot play that, is offered the last. */
export function Practice({ board }: { board: Board }) {
  const isGuest = me.value?.username === null;
  const past = useQuery(async () => (isGuest ? lastClosedBefore(board) : null), [isGuest]).data;
  const { deal, busy } = useDealer();
  const code = past?.deal;
  if (!code) {
    return (
      <LinkButton kind="quiet" icon="shuffle" href={`/play/${board.variant}`}>
        Try a practice deal first
      </LinkButton>
    );
  }
  const isYesterday = Date.parse(board.date) - Date.parse(past.date) === DAY_MS;
  return (
    <Button icon="play" busy={busy} onClick={() => deal({ variant: board.variant, deal: code })}>
      {isYesterday ? "Play yesterday's board" : `Play the board of ${dayDate(past.date)}`}
    </Button>
  );
}
