import { useModule } from "../../api/useModule";
import { paceMate } from "../daily/paceMate";
import type { Controls } from "./controls";
import "./Meter.css";

/** How far the game is, over the furthest that it has been, and a league mate's pace beneath. */
export function Meter({ controls }: { controls: Controls }) {
  const { howFar, furthest, game, clock } = controls.session;
  const { daily } = game.value;
  const mate = daily && controls.isPlaying.value && paceMate();
  const pace = useModule(() => import("../daily/Pace"), Boolean(mate));
  const best = furthest.value > howFar.value ? `, and ${furthest.value}% at best` : "";
  return (
    <div class="meter night figures">
      <span aria-hidden="true" translate={false}>
        {howFar.value}%
      </span>
      <div
        class="meter-track"
        role="progressbar"
        title="How far: the cards that are home or lie where they fit"
        aria-label="How far"
        aria-valuenow={howFar.value}
        aria-valuetext={`${howFar.value}%${best}`}
      >
        <i class="furthest" style={{ scale: `${furthest.value / 100} 1` }} />
        <i style={{ scale: `${howFar.value / 100} 1` }} />
      </div>
      {mate && pace && <pace.PaceBar key={mate} board={daily} username={mate} clock={clock} />}
    </div>
  );
}
