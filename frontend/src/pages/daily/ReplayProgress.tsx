import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { ProgressChart } from "../common/ProgressChart";
import { type Point, useProgress } from "../common/progress";
import { type BoardName, fetchBoard } from "./boards";
import "../../table/Dock.css";
import "./ReplayProgress.css";

interface Props {
  board: BoardName;
  username: string;
  points: Point[];
  nowMs?: number;
}

/** A replayed game's progress, beside the viewer's own on that board. */
export function ReplayProgress({ board, username, points, nowMs }: Props) {
  const entry = useQuery(() => fetchBoard(board), []).data?.me;
  const isOwn = username === me.value?.username;
  const mine = useProgress(isOwn ? undefined : entry?.game, entry?.furthest);
  const lines = [
    ...(mine ? [{ name: "You", mine: true, points: mine }] : []),
    { name: isOwn ? "You" : username, mine: isOwn, points },
  ];
  return (
    <section class="dock night replay-progress" aria-label="Side by side">
      <ProgressChart lines={lines} nowMs={nowMs} />
    </section>
  );
}
