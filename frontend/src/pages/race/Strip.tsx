import { connection } from "../../api/connection";
import { formatDuration } from "../../ui/format";
import { inOrder, type Race } from "./races";
import { useSecondsUntil } from "./serverClock";
import { briefName, ordinal } from "./wording";
import "./Strip.css";

/** The end is worth showing from this near. */
const CLOSING_SECONDS = 180;

export function TimeLeft({ race }: { race: Race }) {
  const seconds = useSecondsUntil(race.state === "racing" ? race.ends_at : null);
  if (race.state !== "racing" || seconds > CLOSING_SECONDS + 1) return null;
  return (
    <span class="race-time-left figures" role="timer" translate={false}>
      {`${formatDuration(1000 * Math.min(seconds, CLOSING_SECONDS))} left`}
    </span>
  );
}

/** A bar for each racer, in the room of the table's title. Bars keep their order, for the eye. */
export function Strip({ race, onClick }: { race: Race; onClick: () => void }) {
  const { players } = race;
  const standing = inOrder(players).findIndex(({ mine }) => mine) + 1;
  return (
    <button
      type="button"
      class="race-strip"
      aria-label={`You are ${ordinal(standing)} of ${players.length}. Show the race so far`}
      data-stale={["offline", "down"].includes(connection.value) || undefined}
      onClick={onClick}
    >
      {players.map((racer) => (
        <span
          key={racer.id}
          class="race-bar"
          data-mine={racer.mine || undefined}
          data-status={racer.status}
          style={{ "--far": racer.how_far / 100 }}
          translate={false}
        >
          <bdi>{briefName(racer)}</bdi>
          <b>
            {racer.place
              ? ordinal(racer.place)
              : racer.status === "forfeited"
                ? "out"
                : racer.how_far}
          </b>
        </span>
      ))}
      <TimeLeft race={race} />
    </button>
  );
}
