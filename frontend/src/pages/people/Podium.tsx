import { formatNumber } from "../../ui/format";
import { Avatar } from "./Avatar";
import "./Podium.css";

interface Step {
  username: string;
  rank: number | null;
  points: number;
}

/** The first three of a ranking, for the inside of a `Sky`. A table nearby has the same figures. */
export function Podium({ rows }: { rows: Step[] }) {
  const steps = rows.slice(0, 3).filter(({ rank }) => rank);
  if (!steps.length) return null;
  return (
    <div class="leaders figures" aria-hidden="true">
      {steps.map(({ username, rank, points }) => (
        <div key={username} data-step={rank}>
          <Avatar name={username} />
          <span class="player-name">{username}</span>
          <div class="leaders-step">
            <b>#{rank}</b>
            <small>{formatNumber(points)}</small>
          </div>
        </div>
      ))}
    </div>
  );
}
