import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import type { Game } from "../../game/state";
import { formatMove, type Move, parseMove, stepFor, takeStep } from "../../rules/moves";
import { type Position, parsePosition } from "../../rules/position";
import { makesProgress } from "../../rules/progress";
import { VARIANTS } from "../../rules/variants";
import { Dock } from "../../table/Dock";
import { actionName } from "../../table/playback";
import { moveName } from "../../table/speech";
import { Table } from "../../table/Table";
import { Button } from "../../ui/Button";
import { messageOf } from "../../ui/States";
import { comparison, percent, type ReviewFrame, type Weighing } from "./Report";

type Stage =
  | { name: "looking" | "weighing" | "shown" }
  | { name: "weighed"; weighing: Weighing }
  | { name: "failed"; error: unknown };

interface TryProps {
  game: Game;
  frames: ReviewFrame[];
  /** The frame that the slip or blunder led to. */
  step: number;
  nextButton: { label: string; go: () => void };
}

function inOrder(earlier: string, move: string): string {
  if (!earlier) return move;
  return t({ message: `${earlier}, then ${move}`, comment: "Moves to make, one after the other." });
}

/** Puts the player back before one move. The first move that makes progress is then judged. */
export function TryAgain({ game, frames, step, nextButton }: TryProps) {
  const [from, made] = [frames[step - 1], frames[step]];
  const start = () => parsePosition(game.variant, from?.position ?? "", from?.foundations);
  const [table, setTable] = useState<{ position: Position; moves: string[] }>(() => ({
    position: start(),
    moves: [],
  }));
  const [stage, setStage] = useState<Stage>({ name: "looking" });
  if (!made?.choice) return null;
  const { choice } = made;

  const goBack = (name: "looking" | "shown") => {
    setTable({ position: start(), moves: [] });
    setStage({ name });
  };
  const move = async (next: Move) => {
    const taken = stepFor(table.position, next);
    if (!taken) return;
    const moves = [...table.moves, formatMove(next)];
    setTable({ position: takeStep(table.position, taken), moves });
    if (!makesProgress(table.position, next)) return;
    setStage({ name: "weighing" });
    try {
      const request = { params: { path: { id: game.id } }, body: { frame: step - 1, moves } };
      const weighing = await unwrap(api.POST("/api/v1/games/{id}/try", request));
      setStage({ name: "weighed", weighing });
    } catch (error) {
      setStage({ name: "failed", error });
    }
  };

  const best = choice.best.flatMap((text) => parseMove(text) ?? []);
  const show = <Button onClick={() => goBack("shown")}>{t`Show me`}</Button>;
  const retry = (
    <Button kind="primary" onClick={() => goBack("looking")}>
      {t`Try again`}
    </Button>
  );
  const next = (
    <Button kind="primary" onClick={nextButton.go}>
      {nextButton.label}
    </Button>
  );
  // The odds are the reason. The sentence after them is only how the two moves differ.
  const reason = ({ odds, why }: Weighing) => {
    const [chance, original] = [percent(odds), percent(choice.odds)];
    const chances = VARIANTS[game.variant].by_suit
      ? t`If the game could be won before, this move leaves a ${chance} chance, and your move in the game ${original}.`
      : t({
          message: `From the cards you had seen, it leaves a ${chance} chance that the game can be won, and your move in the game ${original}.`,
          comment: "It is the move just tried. Both places are percentages.",
        });
    return `${chances} ${why ?? ""}`;
  };

  const dock = () => {
    switch (stage.name) {
      case "looking":
        return (
          <Dock
            icon="hint"
            title={t`Find a better move`}
            text={t({
              message: `In the game you played ${{ move: actionName(made) }}.`,
              comment: "move names a move and cannot be inflected: Queen of clubs to pile 2.",
            })}
          >
            {table.moves.length > 0 && (
              <Button onClick={() => goBack("looking")}>{t`Start again`}</Button>
            )}
            {show}
          </Dock>
        );
      case "weighing":
        return <Dock icon="clock" title={t`The coach is checking your move…`} />;
      case "failed":
        return (
          <Dock
            icon="warning"
            title={t`The coach could not check that move`}
            text={messageOf(stage.error)}
          >
            {show}
            {retry}
          </Dock>
        );
      case "shown":
        return (
          <Dock
            icon="hint"
            title={best.map(moveName).reduce(inOrder, "")}
            text={reason({ ...choice, odds: choice.best_odds })}
          >
            {next}
          </Dock>
        );
      case "weighed": {
        const { weighing } = stage;
        if (weighing.mark === "best") {
          return (
            <Dock icon="check" title={t`Yes: no move is clearly better`} text={reason(weighing)}>
              {next}
            </Dock>
          );
        }
        const title =
          weighing.mark === "fine"
            ? t`That move is good, but there is a better one`
            : t`That move is a mistake`;
        return (
          <Dock icon="warning" title={title} text={comparison(game.variant, weighing)}>
            {show}
            {retry}
          </Dock>
        );
      }
    }
  };
  return (
    <div class="replay trying">
      <Table
        position={table.position}
        onMove={stage.name === "looking" ? move : undefined}
        suggestion={stage.name === "shown" ? best[0] : null}
      >
        {dock()}
      </Table>
    </div>
  );
}
