import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, unwrap } from "../../api/client";
import { expire } from "../../api/freshness";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/Toasts";
import { tableOf, useDealer } from "../play/start";
import { type Board, fetchBoard } from "./boards";

/** The only thing that starts a daily game's clock. */
export function StartButton({ board }: { board: Board }) {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  async function start() {
    // The table's code arrives before the clock starts. And midnight may have passed meanwhile.
    const [latest] = await Promise.all([fetchBoard(board), import("../play/GamePage")]);
    if (latest.is_today !== board.is_today) {
      expire();
      return toast("This board's day has just ended. A new board is open.");
    }
    const params = { path: { date: board.date, variant: board.variant } };
    const game = await unwrap(api.POST("/api/v1/daily/{date}/{variant}/play", { params }));
    route(tableOf(game));
  }
  async function press() {
    setBusy(true);
    await attempt(start);
    setBusy(false);
  }
  return (
    <Button kind="primary" icon="play" large busy={busy} onClick={press}>
      {board.is_today ? "Start" : "Play unranked"}
    </Button>
  );
}

/** A closed board is an ordinary deal, which anyone may play any number of times. */
export function OrdinaryButton({ board, code }: { board: Board; code: string }) {
  const { deal, busy } = useDealer();
  return (
    <Button
      kind={board.me ? "plain" : "primary"}
      large={!board.me}
      icon={board.me ? "restart" : "play"}
      busy={busy}
      onClick={() => deal({ variant: board.variant, deal: code })}
    >
      {board.me ? "Play again" : "Play unranked"}
    </Button>
  );
}
