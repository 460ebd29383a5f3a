import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { useModule } from "../../api/useModule";
import { finalVersion } from "../../game/ledger";
import { keepOfflineAfter } from "../../game/offline";
import type { Opening } from "../../game/opening";
import { parseMove } from "../../rules/moves";
import { preferences } from "../../session/preferences";
import { Table } from "../../table/Table";
import { ActionBar, GameHeading, StatusBar } from "./Bars";
import { Coach } from "./Coach";
import { Controls } from "./controls";
import { GameDialogs } from "./GameDialogs";
import { useIntro } from "./Intro";
import { Meter } from "./Meter";
import { EndPanel } from "./Panels";
import { PausePanel } from "./PausePanel";
import { useAutoBreak } from "./useAutoBreak";
import { useBackButton } from "./useBackButton";
import { useEnding } from "./useEnding";
import { usePauseFocus } from "./usePauseFocus";
import { useShortcuts } from "./useShortcuts";
import "./GameScreen.css";

/** Storing the page for offline use waits until the deal has had the device to itself. */
const KEEP_OFFLINE_AFTER_MS = 1500;

interface Props {
  opening: Opening;
  /** Stands in for the line under the title. */
  banner?: ComponentChildren;
  /** Stands in for what is offered once the game has ended. */
  onwards?: ComponentChildren;
}

export function GameScreen({ opening, banner, onwards }: Props) {
  const controls = useMemo(() => new Controls(opening), [opening]);
  const { session, advisor } = controls;
  useLayoutEffect(() => session.open(), [session]);
  useLayoutEffect(() => advisor.open(), [advisor]);
  useShortcuts(controls);
  useBackButton(controls);
  useEffect(() => keepOfflineAfter(KEEP_OFFLINE_AFTER_MS), []);
  useAutoBreak(controls);
  usePauseFocus(session.isConcealed.value);

  const { status } = session.play.value;
  const paused = session.isConcealed.value;
  const { position, celebrating } = useEnding(session);
  const intro = useIntro(session);
  const showsOdds = advisor.showsOdds.value;
  const odds = useModule(() => import("./LiveOdds"), showsOdds);
  const advice = advisor.advice.value;
  const hinted = advice?.state === "ready" ? parseMove(advice.hint.move ?? "") : null;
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
        scene={celebrating ? "celebrating" : paused ? "concealed" : undefined}
        dealsIn={finalVersion(opening.ledger) === 0}
        hushed={status === "won"}
      >
        {odds && <odds.LiveOdds controls={controls} />}
        {paused && <PausePanel controls={controls} />}
        {status === "playing" && !paused && <Coach controls={controls} intro={intro} />}
        {(celebrating || status === "resigned") && (
          <EndPanel controls={controls} onwards={onwards} />
        )}
      </Table>
      {status !== "resigned" && !celebrating && <ActionBar controls={controls} />}
      <GameDialogs controls={controls} />
    </main>
  );
}
