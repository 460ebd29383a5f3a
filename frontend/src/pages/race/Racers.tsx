import type { ComponentChildren } from "preact";
import { plural } from "../../ui/format";
import { Avatar } from "../people/Avatar";
import { inOrder, type Race, type Racer } from "./races";
import { outcome } from "./wording";
import "./Racers.css";

interface Props {
  race: Race;
  /** What stands at the end of a racer's row. */
  after?: (racer: Racer) => ComponentChildren;
}

function noteOn({ mine, kind, moves, too_fast }: Racer): string {
  const notes = [
    mine && "You",
    kind === "person" && plural(moves, "move"),
    too_fast && "Impossibly fast",
  ];
  return notes.filter(Boolean).join(" · ");
}

/** Everyone in a race, as they stand. */
export function Racers({ race, after }: Props) {
  return (
    <ol class="racers figures">
      {inOrder(race.players).map((racer) => (
        <li key={racer.id} data-mine={racer.mine || undefined}>
          {racer.place ? (
            <span class="racer-place" data-place={racer.status !== "forfeited" && racer.place}>
              {racer.place}
            </span>
          ) : (
            <Avatar name={racer.name} />
          )}
          <span class="racer-text">
            <bdi>{racer.name}</bdi> <span class="soft small">{noteOn(racer)}</span>
            {racer.status === "racing" && (
              <span class="racer-bar" style={{ "--far": racer.how_far / 100 }} />
            )}
          </span>
          <strong>{outcome(racer)}</strong>
          {after?.(racer)}
        </li>
      ))}
    </ol>
  );
}
