import { useQuery } from "../../api/useQuery";
import { openGame } from "../../game/opening";
import { useTitle } from "../../ui/useTitle";
import { shortName } from "../common/variants";
import { GameScreen } from "./GameScreen";
import { Waiting } from "./Screen";

export default function GamePage({ id }: { id: string }) {
  const { data, error, reload } = useQuery(() => openGame(id), [id], { once: true });
  useTitle(data ? shortName(data.ledger.game.variant) : "Game");
  if (data) return <GameScreen opening={data} />;
  return <Waiting title="Yukon" doing="Laying out the cards" error={error} onRetry={reload} />;
}
