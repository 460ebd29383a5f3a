import { moveFor } from "../../rules/steps";
import { Dock } from "../../table/Dock";
import { moveName } from "../../table/speech";
import { Button } from "../../ui/Button";
import type { Controls } from "./controls";

export function ImpasseDock({ controls, onClose }: { controls: Controls; onClose: () => void }) {
  const { session } = controls;
  const { stuck, daily, depth, timed } = session.game.value;
  const isRanked = timed && !controls.isAssisted.value;
  const sentences = [
    stuck ? "No card can move." : "Cards can only go back and forth.",
    session.furthest.value && `You got ${session.furthest.value}% of the way.`,
    daily && "This board can be won.",
  ];
  return (
    <Dock
      icon="warning"
      title="No useful moves left"
      text={sentences.filter(Boolean).join(" ")}
      onClose={onClose}
    >
      {depth > 0 ? (
        <>
          <Button onClick={() => controls.show("restart")}>Restart</Button>
          {controls.canGetHelp.value && (
            <Button kind={isRanked ? "plain" : "primary"} onClick={controls.hint}>
              Show where I went wrong
            </Button>
          )}
          <Button onClick={controls.undo}>Undo</Button>
          <Button kind={isRanked ? "primary" : "plain"} onClick={controls.backToLastChoice}>
            Back to my last choice
          </Button>
        </>
      ) : (
        <Button kind="primary" onClick={() => controls.show("new")}>
          New deal
        </Button>
      )}
    </Dock>
  );
}

/** What the player did from the position that they have gone back to. `earlier` are other choices. */
export function ChoiceDock({ controls, earlier }: { controls: Controls; earlier: number[] }) {
  const { position, trail, depth } = controls.session.play.value;
  const step = trail[depth];
  const played = step && moveFor(position, step);
  const close = () => {
    controls.backtrack.value = null;
  };
  const other = depth ? " That ruled out another move." : "";
  return (
    <Dock
      icon="undo"
      title={depth ? "You had a choice here" : "Back at the deal"}
      text={played && `You played ${moveName(played)}.${other}`}
    >
      {depth > 0 && <Button onClick={() => controls.backTo(earlier)}>Further back</Button>}
      <Button kind="primary" onClick={close}>
        Try another way
      </Button>
    </Dock>
  );
}
