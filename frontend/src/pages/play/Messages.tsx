/** The messages beside the cards: hints, dead ends and unsaved moves. */

import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { isCutOff } from "../../api/connection";
import type { HintState } from "../../game/help";
import type { Hint } from "../../game/server";
import type { SaveProblem } from "../../game/session";
import { autoplayTarget, FOUNDATION, type Move, moveFor, parseMove } from "../../rules/moves";
import { awaitsTurnedCard, findCard, type Position } from "../../rules/position";
import { authLink } from "../../session/login";
import { preferences } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { moveName } from "../../table/speech";
import { Button, LinkButton } from "../../ui/Button";
import { formatPercent } from "../../ui/format";
import { messageOf } from "../../ui/States";
import type { Controls } from "./controls";
import { OfferDock, useOffer } from "./Offers";
import { easierThan, useDealer } from "./start";

export const SAVE_PROBLEMS: Record<SaveProblem, string> = {
  offline: t`You are offline. Your moves are kept on this device, and sent when you are back.`,
  down: t`The site isn't answering. Your moves are kept on this device, and sent when it does.`,
  busy: t`The site has asked for a short wait. Your moves are kept on this device, and sent after it.`,
  slow: t`Saving is slow. Your moves are kept on this device meanwhile.`,
  login: t`You are no longer logged in as this game's player. Your moves are kept on this device, and sent when you log in.`,
  cookie: t`This browser has lost or blocked the cookie that made this game yours, so these moves can't be saved.`,
};

/** The button for a problem that will not pass by itself. */
export function fixButton(problem: SaveProblem, controls: Controls) {
  if (problem === "login") return <LinkButton href={authLink("login")}>{t`Log in`}</LinkButton>;
  return (
    problem === "cookie" && <Button onClick={() => controls.show("new")}>{t`New game`}</Button>
  );
}

function sentences(...all: unknown[]): string {
  return all.filter(Boolean).join(" ");
}

/** Most hints arrive sooner than this, and should not flash a message first. */
const PATIENCE_MS = 250;

function Thinking({ onClose }: { onClose: () => void }) {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow ? <Dock icon="hint" title={t`Looking for a win…`} onClose={onClose} /> : null;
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
        title={t`This can no longer be won`}
        text={sentences(
          plural(
            { moves: undo },
            { one: "It was lost # move ago.", other: "It was lost # moves ago." },
          ),
          bad_luck && t`That was bad luck: no move looked better.`,
        )}
        onClose={onClose}
      >
        <Button kind="primary" onClick={() => controls.help.rescue(undo, bad_luck)}>
          {t({
            message: "Go back there",
            comment: "A button: undo to where the game could be won.",
          })}
        </Button>
      </Dock>
    );
  }
  return (
    <Dock
      icon="warning"
      title={deal_lost ? t`This deal could never be won` : t`This can no longer be won`}
      text={deal_lost ? t`No move of yours lost it.` : t`The coach cannot tell which move lost it.`}
      onClose={onClose}
    >
      <Button kind="primary" onClick={() => controls.show("new")}>
        {t`New deal`}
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
  return target === FOUNDATION
    ? t`A tap or click would send it to its foundation.`
    : t({
        message: `A tap or click would send it to pile ${{ pile: target + 1 }}.`,
        comment: "It is a card.",
      });
}

function youPlayed(move: Move): string {
  return t`You played: ${{ move: moveName(move) }}.`;
}

function HintDock({ controls, hintState }: { controls: Controls; hintState: HintState }) {
  const onClose = () => controls.help.dismiss();
  // Its cause is over. Asking again unbidden could cost a daily game its rank.
  useEffect(() => {
    if (!isCutOff.value && hintState.state === "failed") onClose();
  }, [isCutOff.value]);
  if (hintState.state === "thinking") return <Thinking onClose={onClose} />;
  if (hintState.state === "failed") {
    return (
      <Dock
        icon="warning"
        title={t`No hint just now`}
        text={messageOf(hintState.error)}
        onClose={onClose}
      />
    );
  }
  const { hint } = hintState;
  if (hint.verdict === "lost") return <Rescue controls={controls} hint={hint} onClose={onClose} />;
  const move = parseMove(hint.move ?? "");
  const doubt =
    hint.verdict === "unknown" &&
    t`The coach cannot tell if this move wins, but it looks the best.`;
  const warning = move && clickWarning(controls.session.play.value.position, move);
  const mistake = controls.help.mistake.value;
  const fault = controls.help.wasBadLuck
    ? t`That was a good choice, but it lost the game by bad luck.`
    : t`That lost the game.`;
  const blame = mistake && sentences(youPlayed(mistake), fault);
  return (
    <Dock
      icon="hint"
      title={
        move
          ? moveName(move)
          : t({
              message: "Cannot tell",
              comment: "The coach does not know if the game can be won.",
            })
      }
      text={sentences(doubt, hint.reason, blame, warning)}
      onClose={onClose}
    >
      {move && (
        <Button kind={mistake || warning ? "primary" : "plain"} onClick={() => controls.move(move)}>
          {t({ message: "Play it", comment: "A button: make the move of the hint." })}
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
  const text = sentences(
    stuck ? t`No card can move.` : t`The cards can only move between the same places.`,
    session.furthest.value && t`You reached ${{ percent: formatPercent(session.furthest.value) }}.`,
    daily && t`This board can be won.`,
  );
  return (
    <Dock icon="warning" title={t`No useful moves left`} text={text} onClose={onClose}>
      {depth > 0 ? (
        <>
          <Button onClick={() => controls.show("restart")}>{t`Restart`}</Button>
          {controls.canGetHelp.value && (
            <Button kind={isRanked ? "plain" : "primary"} onClick={controls.hint}>
              {t`Show where I went wrong`}
            </Button>
          )}
          {easier && (
            <Button busy={busy} onClick={() => deal(easier)}>
              {t`Easier deal`}
            </Button>
          )}
          <Button onClick={controls.undo}>{t`Undo`}</Button>
          <Button kind={isRanked ? "primary" : "plain"} onClick={controls.backToLastChoice}>
            {t`Back to my last choice`}
          </Button>
        </>
      ) : (
        <Button kind="primary" onClick={() => controls.show("new")}>
          {t`New deal`}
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
  const other = depth && t`That made another move impossible.`;
  return (
    <Dock
      icon="undo"
      title={depth ? t`You had a choice here` : t`This is the start of the game`}
      text={played && sentences(youPlayed(played), other)}
    >
      {depth > 0 && (
        <Button onClick={() => controls.backTo(earlier)}>
          {t({ message: "Further back", comment: "A button: undo to an earlier choice." })}
        </Button>
      )}
      <Button kind="primary" onClick={close}>
        {t`Try another way`}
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
      title={t`Should the coach help in this game?`}
      text={t`The result will say that you had help.`}
      onClose={onClose}
    >
      <Button onClick={accept}>{t`Get help`}</Button>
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
    const waits =
      isWaiting &&
      t({
        message: "The hidden card turns up once they are saved.",
        comment: "They are the moves.",
      });
    const close = () => {
      help.dismiss();
      dismissProblem();
    };
    return (
      <Dock
        icon="offline"
        title={t`Not saved yet`}
        text={sentences(SAVE_PROBLEMS[problem], waits)}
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
    <Dock icon="check" title={t`Every card can go home`}>
      <Button kind="primary" onClick={() => session.act("finish")}>
        {t({ message: "Finish", comment: "A button: send every card to its foundation." })}
      </Button>
    </Dock>
  );
}
