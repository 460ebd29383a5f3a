import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useModule, useQuery } from "../../api/useQuery";
import { sendSafeCards } from "../../game/safeCards";
import type { GameSession } from "../../game/session";
import { finalVersion } from "../../game/state";
import { keepOfflineAfter } from "../../offline/setup";
import { parseMove } from "../../rules/moves";
import { shortName } from "../../rules/variants";
import { preferences } from "../../session/preferences";
import { site } from "../../session/site";
import { focusPile } from "../../table/Dock";
import { moveMs, playSound } from "../../table/effects";
import { Table } from "../../table/Table";
import { Dialog } from "../../ui/Dialog";
import { useTitle } from "../../ui/Page";
import { ErrorState } from "../../ui/States";
import { ActionBar, GameHeading, Meter, StatusBar } from "./Bars";
import { Controls, useShortcuts } from "./controls";
import { Messages } from "./Messages";
import { EndPanel, PausePanel } from "./Panels";
import { useBackButton, Waiting } from "./Screen";
import { type OpenedGame, openGame } from "./start";

/** Takes a break when the page is hidden, if the player has asked for that. */
function useAutoBreak(controls: Controls): void {
  useEffect(() => {
    const listeners = new AbortController();
    // A reload hides the page too, just after `pagehide`, and should not cost a break.
    let isLeaving = false;
    const noteLeaving = ({ type }: Event) => {
      isLeaving = type === "pagehide";
    };
    addEventListener("pagehide", noteLeaving, listeners);
    addEventListener("pageshow", noteLeaving, listeners);
    const breakIfHidden = () => {
      const isWanted = preferences.value.auto_break && controls.hasBreaks.value;
      if (isWanted && document.hidden && !isLeaving) controls.takeBreak();
    };
    document.addEventListener("visibilitychange", breakIfHidden, listeners);
    return () => listeners.abort();
  }, [controls]);
}

/** In multiples of a move's duration: the gap between cards going home, and the wait before the celebration. */
const CARD_GAP = 0.3;
const LAST_LOOK = 2.5;

/**
 * What the table shows while a win plays out: auto complete a card at a time, a last look at the
 * cards, and then the celebration. The game is already won, and any press skips to the end.
 */
function useEnding(session: GameSession) {
  const { position, status } = session.play.value;
  const isWon = status === "won";
  const autoComplete = isWon ? session.autoComplete.value : [];
  const [step, setStep] = useState(isWon ? Number.POSITIVE_INFINITY : 0);
  const last = Math.max(autoComplete.length - 1, 0);
  const celebrating = isWon && (step > last || !moveMs.value);

  useEffect(() => {
    if (!isWon) return setStep(0);
    if (celebrating) return;
    const wait = step === last ? LAST_LOOK : step === 0 ? 1 : CARD_GAP;
    const timer = setTimeout(() => setStep(step + 1), wait * moveMs.value);
    const skip = () => setStep(Number.POSITIVE_INFINITY);
    const listeners = new AbortController();
    // Not `pointerdown`: the press would end on a button of the panel that then appears.
    addEventListener("pointerup", skip, listeners);
    addEventListener("keydown", skip, listeners);
    return () => {
      clearTimeout(timer);
      listeners.abort();
    };
  }, [isWon, step]);

  const [wasWon] = useState(isWon);
  useEffect(() => {
    if (celebrating && !wasWon) playSound("win");
  }, [celebrating]);

  return { position: (!celebrating && autoComplete[step]) || position, celebrating };
}

/** A pause removes the piles and a resume its panel. Each hands the focus to the other. */
function usePauseFocus(paused: boolean): void {
  const wasPaused = useRef(paused);
  useEffect(() => {
    if (paused === wasPaused.current) return;
    wasPaused.current = paused;
    if (document.activeElement !== document.body) return;
    if (paused) document.querySelector<HTMLElement>(".pause-panel button")?.focus();
    else focusPile();
  }, [paused]);
}

/** The menu and its dialogs load soon after the cards show, while the network is still there. */
const DIALOGS_AFTER_MS = 300;

function Dialogs({ controls }: { controls: Controls }) {
  const isOpen = controls.dialog.value !== null;
  const [isDue, setIsDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsDue(true), isOpen ? 0 : DIALOGS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isOpen]);
  const load = async () => (isDue ? import("./Dialogs") : undefined);
  const { data, error, reload } = useQuery(load, [isDue], { once: true });
  if (data) return <data.GameDialogs controls={controls} />;
  if (!isOpen || !error) return null;
  return (
    <Dialog title={t`Menu`} onClose={controls.closeDialog}>
      <ErrorState error={error} onRetry={reload} />
    </Dialog>
  );
}

/** Storing the page for offline use waits, so that it does not slow the deal's animation. */
const KEEP_OFFLINE_AFTER_MS = 1500;

interface Props {
  opened: OpenedGame;
  /** Replaces the line under the title. */
  banner?: ComponentChildren;
  /** Replaces what is offered once the game has ended. */
  nextSteps?: ComponentChildren;
}

export function GameScreen({ opened, banner, nextSteps }: Props) {
  const controls = useMemo(() => new Controls(opened), [opened]);
  const { session, help } = controls;
  useLayoutEffect(() => session.open(), [session]);
  useLayoutEffect(() => help.open(), [help]);
  useLayoutEffect(() => sendSafeCards(session, () => moveMs.peek()), [session]);
  useShortcuts(controls);
  useBackButton(controls.dialog.value ? controls.closeDialog : null);
  useEffect(() => keepOfflineAfter(KEEP_OFFLINE_AFTER_MS), []);
  useAutoBreak(controls);
  usePauseFocus(session.isConcealed.value);

  const { status } = session.play.value;
  const paused = session.isConcealed.value;
  const { position, celebrating } = useEnding(session);
  const showsOdds = help.showsOdds.value;
  const odds = useModule(() => import("./LiveOdds"), showsOdds);
  const hintState = help.hintState.value;
  const hinted = hintState?.state === "ready" ? parseMove(hintState.hint.move ?? "") : null;
  return (
    <main class="screen game felt" data-hand={preferences.value.left_handed ? "left" : "right"}>
      <GameHeading controls={controls} banner={banner} />
      <StatusBar controls={controls} />
      <Meter controls={controls} />
      <Table
        position={position}
        onMove={status === "playing" ? controls.move : undefined}
        suggestion={hinted}
        tags={controls.tags.value}
        showsMoves={controls.showsMoves.value}
        scene={celebrating ? "celebrating" : paused ? "concealed" : undefined}
        dealsIn={finalVersion(opened.local) === 0}
        silent={status === "won"}
      >
        {odds && <odds.LiveOdds controls={controls} />}
        {paused && <PausePanel controls={controls} />}
        {status === "playing" && !paused && <Messages controls={controls} />}
        {(celebrating || status === "resigned") && (
          <EndPanel controls={controls} nextSteps={nextSteps} />
        )}
      </Table>
      {status !== "resigned" && !celebrating && <ActionBar controls={controls} />}
      <Dialogs controls={controls} />
    </main>
  );
}

/** The address of the game's race. If that cannot be loaded, the game is played on this page. */
function raceOf(id: string): Promise<string | undefined> {
  // biome-ignore lint/style/noRestrictedImports: loaded on demand, for this kind of game only
  return import("../races/races").then(({ raceOfGame }) => raceOfGame(id)).catch(() => undefined);
}

export default function GamePage({ id }: { id: string }) {
  const { route } = useLocation();
  const open = async () => {
    const opened = await openGame(id);
    const race = opened.local.game.may_get_help ? undefined : await raceOf(id);
    if (!race) return opened;
    route(race, true);
  };
  const { data, error, reload } = useQuery(open, [id], { once: true });
  useTitle(data ? shortName(data.local.game.variant) : t`Game`);
  if (data) return <GameScreen opened={data} />;
  return (
    <Waiting title={site.value.name} doing={t`Loading the cards`} error={error} onRetry={reload} />
  );
}
