import { useState } from "preact/hooks";
import { useQuery } from "../../api/useQuery";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { GameScreen } from "../play/GamePage";
import { Waiting } from "../play/Screen";
import { openGame } from "../play/start";
import { Racers } from "./Racers";
import { ownPart, type Race } from "./races";
import { Strip, TimeLeft } from "./Strip";
import { ordinal } from "./wording";

interface Props {
  race: Race;
  game: string;
  onWatch: () => void;
}

function AfterFinish({ race, onWatch }: Omit<Props, "game">) {
  const place = ownPart(race)?.place;
  if (!place) return null;
  return (
    <>
      <p>
        You finished <strong>{ordinal(place)}</strong>. <TimeLeft race={race} />
      </p>
      {race.state === "racing" && (
        <Button kind="primary" icon="eye" large onClick={onWatch}>
          Watch the others
        </Button>
      )}
    </>
  );
}

/** The ordinary table, with the race in place of its title. */
export function RaceTable({ race, game, onWatch }: Props) {
  const { data, error, reload } = useQuery(() => openGame(game), [game], { once: true });
  const [showsAll, setShowsAll] = useState(false);
  if (!data) return <Waiting title="Race" doing="Dealing" error={error} onRetry={reload} />;
  return (
    <>
      <GameScreen
        opened={data}
        banner={<Strip race={race} onClick={() => setShowsAll(true)} />}
        nextSteps={<AfterFinish race={race} onWatch={onWatch} />}
      />
      {showsAll && (
        <Dialog title="The race so far" onClose={() => setShowsAll(false)}>
          <Racers race={race} />
          <TimeLeft race={race} />
        </Dialog>
      )}
    </>
  );
}
