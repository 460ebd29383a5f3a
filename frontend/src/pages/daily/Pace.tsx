import { useEffect, useState } from "preact/hooks";
import type { Clock } from "../../game/session";
import { Select } from "../../ui/Select";
import { howFarAt } from "../common/progress";
import type { BoardName } from "./boards";
import { mateOption, useMateProgress, useMates } from "./mates";
import { choosePaceMate, paceMate } from "./paceMate";
import "./Pace.css";

const LONGEST_NAME = 12;

interface PaceProps {
  board: BoardName;
  username: string;
  clock: Clock;
}

/** Where a league mate was when their clock showed this time. It goes inside the table's meter. */
export function PaceBar({ board, username, clock }: PaceProps) {
  const points = useMateProgress(board, username);
  const [, setTicks] = useState(0);
  const { elapsedMs, isRunning } = clock;
  useEffect(() => {
    const next = points?.find(({ at_ms }) => at_ms > elapsedMs);
    if (!next || !isRunning) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), next.at_ms - elapsedMs);
    return () => clearTimeout(timer);
  });
  if (!points) return null;
  const figure = howFarAt(points, elapsedMs);
  const letters = [...username];
  const name =
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : username;
  return (
    <>
      <div
        class="meter-track pace"
        role="progressbar"
        aria-label={`${username} at this time`}
        aria-valuenow={figure}
      >
        <i style={{ scale: `${figure / 100} 1` }} />
      </div>
      <span class="pace" aria-hidden="true" translate={false}>
        <bdi>{name}</bdi> {figure === 100 ? "won" : `${figure}%`}
      </span>
    </>
  );
}

/** Shows nothing until there is someone to choose. */
export function PaceChoice({ board }: { board: BoardName }) {
  const options = useMates(board).map(mateOption);
  const chosen = paceMate();
  if (chosen && !options.some(({ value }) => value === chosen))
    options.push({ value: chosen, label: `${chosen} (not played)` });
  if (!options.length) return null;
  return (
    <div class="pace-choice">
      <strong>Pace bar</strong>
      <Select
        label="Pace bar"
        options={[{ value: "", label: "Off" }, ...options]}
        value={chosen}
        onChange={choosePaceMate}
      />
      <p class="soft small">Shows where a league mate was at each moment.</p>
    </div>
  );
}
