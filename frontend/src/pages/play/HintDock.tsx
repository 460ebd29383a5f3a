import { useEffect, useState } from "preact/hooks";
import type { Advice } from "../../game/advisor";
import type { Hint } from "../../game/server";
import { autoplayTarget } from "../../rules/autoplay";
import { type Move, parseMove } from "../../rules/moves";
import { findCard, type Position } from "../../rules/position";
import { preferences } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { moveName, targetName } from "../../table/speech";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import { messageOf } from "../../ui/States";
import type { Controls } from "./controls";

/** Most hints arrive sooner than this, and should not flash a message first. */
const PATIENCE_MS = 250;

function Thinking({ onClose }: { onClose: () => void }) {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow ? <Dock icon="hint" title="Looking for a win…" onClose={onClose} /> : null;
}

function Rescue({
  controls,
  hint,
  onClose,
}: {
  controls: Controls;
  hint: Hint;
  onClose: () => void;
}) {
  const { undo, deal_lost, bad_luck } = hint;
  if (undo) {
    return (
      <Dock
        icon="warning"
        title="This can no longer be won"
        text={`It went wrong ${plural(undo, "move")} ago.${bad_luck ? " That was bad luck: no move looked better." : ""}`}
        onClose={onClose}
      >
        <Button kind="primary" onClick={() => controls.advisor.rescue(undo, bad_luck)}>
          Go back there
        </Button>
      </Dock>
    );
  }
  return (
    <Dock
      icon="warning"
      title={deal_lost ? "This deal could never be won" : "This can no longer be won"}
      text={
        deal_lost ? "It was the shuffle, not you." : "The solver cannot tell when it last could."
      }
      onClose={onClose}
    >
      <Button kind="primary" onClick={() => controls.show("new")}>
        New deal
      </Button>
    </Dock>
  );
}

/** A click follows the rules of Autoplay and not the hint, so the player is told when they differ. */
function clickWarning(position: Position, move: Move): string | null {
  const { autoplay, select_and_place } = preferences.value;
  const spot = findCard(position, move.card);
  const target = spot && autoplay && !select_and_place ? autoplayTarget(position, spot) : null;
  if (target === null || target === move.target) return null;
  return `A tap or click would send it to ${targetName(target)}.`;
}

export function HintDock({ controls, advice }: { controls: Controls; advice: Advice }) {
  const onClose = () => controls.advisor.dismiss();
  if (advice.state === "thinking") return <Thinking onClose={onClose} />;
  if (advice.state === "failed") {
    return (
      <Dock
        icon="warning"
        title="No hint just now"
        text={messageOf(advice.error)}
        onClose={onClose}
      />
    );
  }
  const { hint } = advice;
  if (hint.verdict === "lost") return <Rescue controls={controls} hint={hint} onClose={onClose} />;
  const move = parseMove(hint.move ?? "");
  const doubt =
    hint.verdict === "unknown" && "Cannot tell if this wins, but it looks the most promising.";
  const warning = move && clickWarning(controls.session.play.value.position, move);
  const mistake = controls.advisor.mistake.value;
  const fault = controls.advisor.wasBadLuck
    ? "was bad luck: as good a choice on what you could see, but it lost the win"
    : "threw the win away";
  const blame = mistake && `You played ${moveName(mistake)} instead, which ${fault}.`;
  return (
    <Dock
      icon="hint"
      title={move ? moveName(move) : "Cannot tell"}
      text={[doubt, hint.reason, blame, warning].filter(Boolean).join(" ")}
      onClose={onClose}
    >
      {move && (
        <Button kind={mistake || warning ? "primary" : "plain"} onClick={() => controls.move(move)}>
          Play it
        </Button>
      )}
    </Dock>
  );
}
