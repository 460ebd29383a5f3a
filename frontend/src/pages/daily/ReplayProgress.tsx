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

/** A replayed game's progress, beside the viewer's own. With only one game, the cards get the room. */
export function ReplayProgress({ board, username, points, nowMs }: Props) {
  const entry = useQuery(() => fetchBoard(board), []).data?.me;
  const isOwn = username === me.value?.username;
  const mine = useProgress(isOwn ? undefined : entry?.game, entry?.furthest);
  if (!mine) return null;
  const lines = [
    { name: "You", mine: true, points: mine },
    { name: username, points },
  ];
  return (
    <section class="dock night replay-progress" aria-label="Side by side">
      <ProgressChart lines={lines} nowMs={nowMs} />
    </section>
  );
}
