import { Icon } from "../../ui/Icon";
import { Avatar } from "../people/Avatar";
import { inOrder, type Race } from "./races";
import { outcome } from "./wording";
import "./Podium.css";

/** The first three, for the eye. The list beside it says the same to screen readers. */
export function Podium({ race }: { race: Race }) {
  const best = inOrder(race.players).filter(({ status }) => status !== "forfeited");
  return (
    <div class="podium figures" aria-hidden="true">
      {best.slice(0, 3).map((racer) => (
        <div key={racer.id} data-place={racer.place}>
          {racer.place === 1 && <Icon name="crown" />}
          <Avatar name={racer.name} />
          <bdi>{racer.name}</bdi>
          <div class="podium-step" data-place={racer.place}>
            <b>{racer.place}</b>
            {outcome(racer)}
            {racer.too_fast && <small>Too fast</small>}
          </div>
        </div>
      ))}
    </div>
  );
}
