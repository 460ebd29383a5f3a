import { useState } from "preact/hooks";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { LeaveButton } from "./LeaveButton";
import { everyone, ownPart, type Race, takeStep } from "./races";
import type { LiveRace } from "./useRace";
import { listOf } from "./wording";

/** The host's tap starts the next race. Anyone else's asks for it. */
export function Rematch({ race, show }: { race: Race; show: LiveRace["show"] }) {
  const [busy, setBusy] = useState(false);
  const { code } = race;
  const isHost = ownPart(race)?.host;
  const keen = race.state === "lobby" ? everyone(race).filter(({ ready }) => ready) : [];
  const rematch = async () => {
    const next = await takeStep(code, "rematch");
    return isHost && next.players.length > 1 ? takeStep(code, "start") : next;
  };
  const press = (request: () => Promise<Race>) => async () => {
    setBusy(true);
    await attempt(() => show(request()));
    setBusy(false);
  };
  return (
    <>
      {keen.length > 0 && (
        <p class="small" role="status">
          {`${listOf(keen.map(({ name }) => name))} ${keen.length > 1 ? "want" : "wants"} a rematch.`}
        </p>
      )}
      <LeaveButton code={code} />
      {isHost && !race.solo && (
        <Button busy={busy} onClick={press(() => takeStep(code, "rematch"))}>
          Lobby
        </Button>
      )}
      <Button kind="primary" icon="restart" large busy={busy} onClick={press(rematch)}>
        Rematch
      </Button>
    </>
  );
}
