import { useLocation } from "preact-iso";
import { useQuery } from "../../api/useQuery";
import { openGame } from "../../game/opening";
import { shortName } from "../../rules/variants";
import { site } from "../../session/site";
import { useTitle } from "../../ui/useTitle";
import { GameScreen } from "./GameScreen";
import { Waiting } from "./Screen";

/** A game in a race belongs on the race's page, but can be played here if that cannot be had. */
function raceOf(id: string): Promise<string | undefined> {
  return import("../race/races").then(({ raceOfGame }) => raceOfGame(id)).catch(() => undefined);
}

export default function GamePage({ id }: { id: string }) {
  const { route } = useLocation();
  const open = async () => {
    const opening = await openGame(id);
    const race = opening.ledger.game.may_get_help ? undefined : await raceOf(id);
    if (!race) return opening;
    route(race, true);
  };
  const { data, error, reload } = useQuery(open, [id], { once: true });
  useTitle(data ? shortName(data.ledger.game.variant) : "Game");
  if (data) return <GameScreen opening={data} />;
  return (
    <Waiting title={site.value.name} doing="Laying out the cards" error={error} onRetry={reload} />
  );
}
