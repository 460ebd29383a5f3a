import { useQuery } from "../../api/useQuery";
import { openLedger } from "../../game/opening";
import { useTitle } from "../../ui/useTitle";
import { shortName } from "../common/variants";
import { GameScreen } from "./GameScreen";
import { Waiting } from "./Screen";

export default function GamePage({ id }: { id: string }) {
  const { data, error, reload } = useQuery(() => openLedger(id), [id], { once: true });
  useTitle(data ? shortName(data.game.variant) : "Game");
  if (data) return <GameScreen ledger={data} />;
  return <Waiting title="Yukon" doing="Laying out the cards" error={error} onRetry={reload} />;
}
