/** The messages beside the cards: hints, dead ends and unsaved moves. */

import { useEffect, useState } from "preact/hooks";
import type { HintState } from "../../game/help";
import type { Hint } from "../../game/server";
import type { SaveProblem } from "../../game/session";
import { autoplayTarget, type Move, moveFor, parseMove } from "../../rules/moves";
import { awaitsTurnedCard, findCard, type Position } from "../../rules/position";
import { authLink } from "../../session/login";
import { preferences } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { moveName, targetName } from "../../table/speech";
import { Button, LinkButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { messageOf } from "../../ui/States";
import type { Controls } from "./controls";
import { OfferDock, useOffer } from "./Offers";
import { easierThan, useDealer } from "./start";

const KEPT = "Your moves are kept on this device";

export const SAVE_PROBLEMS: Record<SaveProblem, string> = {
  offline: `You are offline. ${KEPT}, and sent when you are back.`,
  down: `The site isn't answering. ${KEPT}, and sent when it does.`,
  busy: `The site has asked for a short wait. ${KEPT}, and sent after it.`,
  slow: `Saving is slow. ${KEPT} meanwhile.`,
  login: `You are no longer logged in as this game's player. ${KEPT}, and sent when you log in.`,
  cookie:
    "This browser has lost or blocked the cookie that made this game yours, so these moves can't be saved.",
};

/** The button for a problem that will not pass by itself. */
export function fixButton(problem: SaveProblem, controls: Controls) {
  if (problem === "login") return <LinkButton href={authLink("login")}>Log in</LinkButton>;
  return problem === "cookie" && <Button onClick={() => controls.show("new")}>New game</Button>;
}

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
        text={`It was lost ${plural(undo, "move")} ago.${bad_luck ? " That was bad luck: no move looked better." : ""}`}
        onClose={onClose}
      >
        <Button kind="primary" onClick={() => controls.help.rescue(undo, bad_luck)}>
          Go back there
        </Button>
      </Dock>
    );
  }
  return (
    <Dock
      icon="warning"
      title={deal_lost ? "This deal could never be won" : "This can no longer be won"}
      text={deal_lost ? "No move of yours lost it." : "The coach cannot tell which move lost it."}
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

function HintDock({ controls, hintState }: { controls: Controls; hintState: HintState }) {
  const onClose = () => controls.help.dismiss();
  if (hintState.state === "thinking") return <Thinking onClose={onClose} />;
  if (hintState.state === "failed") {
    return (
      <Dock
        icon="warning"
        title="No hint just now"
        text={messageOf(hintState.error)}
        onClose={onClose}
      />
    );
  }
  const { hint } = hintState;
  if (hint.verdict === "lost") return <Rescue controls={controls} hint={hint} onClose={onClose} />;
  const move = parseMove(hint.move ?? "");
  const doubt =
    hint.verdict === "unknown" && "The coach cannot tell if this move wins, but it looks the best.";
  const warning = move && clickWarning(controls.session.play.value.position, move);
  const mistake = controls.help.mistake.value;
  const fault = controls.help.wasBadLuck
    ? "That was a good choice, but it lost the game by bad luck."
    : "That lost the game.";
  const blame = mistake && `You played ${moveName(mistake)} instead. ${fault}`;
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

function DeadEndDock({ controls, onClose }: { controls: Controls; onClose: () => void }) {
  const { session } = controls;
  const { stuck, daily, depth, timed } = session.game.value;
  const { deal, busy } = useDealer();
  const easier = !daily && controls.canGetHelp.value && easierThan(session.game.value);
  const isRanked = timed && !controls.isAssisted.value;
  const sentences = [
    stuck ? "No card can move." : "The cards can only move between the same places.",
    session.furthest.value && `You reached ${session.furthest.value}%.`,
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
          {easier && (
            <Button busy={busy} onClick={() => deal(easier)}>
              Easier deal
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
function ChoiceDock({ controls, earlier }: { controls: Controls; earlier: number[] }) {
  const { position, trail, depth } = controls.session.play.value;
  const step = trail[depth];
  const played = step && moveFor(position, step);
  const close = () => {
    controls.backtrack.value = null;
  };
  const other = depth ? " That made another move impossible." : "";
  return (
    <Dock
      icon="undo"
      title={depth ? "You had a choice here" : "This is the start of the game"}
      text={played && `You played ${moveName(played)}.${other}`}
    >
      {depth > 0 && <Button onClick={() => controls.backTo(earlier)}>Further back</Button>}
      <Button kind="primary" onClick={close}>
        Try another way
      </Button>
    </Dock>
  );
}

function VerdictOffer({ controls, onClose }: { controls: Controls; onClose: () => void }) {
  const accept = () => {
    controls.help.isAccepted.value = true;
  };
  return (
    <Dock
      icon="info"
      title="Should the coach help in this game?"
      text="The result will say that you had help."
      onClose={onClose}
    >
      <Button onClick={accept}>Get help</Button>
    </Dock>
  );
}

/** Whether a notice shows. Once dismissed, it stays away until its cause has gone and come back. */
function useNotice(holds: boolean): [shows: boolean, dismiss: () => void] {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed && !holds) setDismissed(false);
  return [holds && !dismissed, () => setDismissed(true)];
}

/** Shows the most urgent message, if there is one. */
export function Messages({ controls }: { controls: Controls }) {
  const { session, help } = controls;
  const { stuck, circling, undos } = session.game.value;
  const play = session.play.value;
  const hintState = help.hintState.value;
  const problem = session.problem.value;
  const [showsProblem, dismissProblem] = useNotice(problem !== null);
  // No move leads out of a dead end, so it holds until an undo, even before the server says so.
  const [showsDeadEnd, dismissDeadEnd] = useNotice((stuck || circling) && play.undos === undos);
  const [showsOffer, dismissOffer] = useNotice(help.offersVerdict.value);
  const offer = useOffer(play.position);

  if (problem && (showsProblem || hintState)) {
    const isWaiting = problem !== "cookie" && awaitsTurnedCard(play.position);
    const waits = isWaiting ? " The hidden card turns up once they are saved." : "";
    const close = () => {
      help.dismiss();
      dismissProblem();
    };
    return (
      <Dock
        icon="offline"
        title="Not saved yet"
        text={SAVE_PROBLEMS[problem] + waits}
        onClose={close}
      >
        {fixButton(problem, controls)}
      </Dock>
    );
  }
  if (hintState) return <HintDock controls={controls} hintState={hintState} />;
  if (showsDeadEnd) return <DeadEndDock controls={controls} onClose={dismissDeadEnd} />;
  const backtrack = controls.backtrack.value;
  if (backtrack?.version === session.version.value)
    return <ChoiceDock controls={controls} earlier={backtrack.earlier} />;
  if (showsOffer && !session.canFinish.value)
    return <VerdictOffer controls={controls} onClose={dismissOffer} />;
  if (!session.canFinish.value)
    return offer ? <OfferDock key={offer} offer={offer} moves={play.moves} /> : null;
  return (
    <Dock icon="check" title="Every card can go home">
      <Button kind="primary" onClick={() => session.act("finish")}>
        Finish
      </Button>
    </Dock>
  );
}
