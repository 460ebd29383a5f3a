import { useQuery } from "../../api/useQuery";
import type { Game } from "../../game/server";
import { Confirm } from "../../ui/Dialog";
import { fetchBoard } from "../daily/boards";

interface Props {
  game: Game;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before help in a daily game. It promises a streak only once the board has confirmed it. */
export function HelpWarning({ game: { daily }, ...answers }: Props) {
  const entry = useQuery(async () => daily && (await fetchBoard(daily)).me, []).data;
  const whyUnranked = entry?.reason;
  const words = whyUnranked
    ? `This game is already unranked. ${whyUnranked} Help also marks it assisted.`
    : "The solver sees the hidden cards, so its help unranks this daily game.";
  const promise =
    entry &&
    !whyUnranked &&
    " A win before the board closes is listed apart as assisted, and still counts for your streak.";
  return (
    <Confirm
      title={whyUnranked ? "Take help?" : "Take help and lose your rank?"}
      action="Take help"
      {...answers}
    >
      <span key={words}>{words}</span>
      {promise}
    </Confirm>
  );
}
