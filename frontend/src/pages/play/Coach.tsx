import { useState } from "preact/hooks";
import { awaitsTurnedCard } from "../../rules/position";
import { preferences } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { Button } from "../../ui/Button";
import type { Controls } from "./controls";
import { HintDock } from "./HintDock";
import { ChoiceDock, ImpasseDock } from "./Impasse";
import { type Intro, IntroDock } from "./Intro";
import { TROUBLES, wayOut } from "./Unsaved";

function VerdictOffer({ controls, onClose }: { controls: Controls; onClose: () => void }) {
  const accept = () => {
    controls.advisor.mayJudge.value = true;
  };
  return (
    <Dock
      icon="info"
      title={`${preferences.value.show_odds ? "Show the odds" : "Live verdict"} for this game?`}
      text="It marks the game assisted."
      onClose={onClose}
    >
      <Button onClick={accept}>Show it</Button>
    </Dock>
  );
}

/** Whether a notice shows. Once dismissed, it stays away until its cause has gone and come back. */
function useNotice(holds: boolean): [shows: boolean, dismiss: () => void] {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed && !holds) setDismissed(false);
  return [holds && !dismissed, () => setDismissed(true)];
}

/** The one message that matters most to a game in play, if any does. */
export function Coach({ controls, intro }: { controls: Controls; intro: Intro | null }) {
  const { session, advisor } = controls;
  const { stuck, circling, undos } = session.game.value;
  const play = session.play.value;
  const advice = advisor.advice.value;
  const trouble = session.trouble.value;
  const [showsTrouble, dismissTrouble] = useNotice(trouble !== null);
  // No move leads out of an impasse, so it holds until an undo, even before the server says so.
  const [showsImpasse, dismissImpasse] = useNotice((stuck || circling) && play.undos === undos);
  const [showsOffer, dismissOffer] = useNotice(advisor.offersVerdict.value);

  if (trouble && (showsTrouble || advice)) {
    const isWaiting = trouble !== "cookie" && awaitsTurnedCard(play.position);
    const waits = isWaiting ? " The hidden card turns up once they are saved." : "";
    const close = () => {
      advisor.dismiss();
      dismissTrouble();
    };
    return (
      <Dock icon="offline" title="Not saved yet" text={TROUBLES[trouble] + waits} onClose={close}>
        {wayOut(trouble, controls)}
      </Dock>
    );
  }
  if (advice) return <HintDock controls={controls} advice={advice} />;
  if (showsImpasse) return <ImpasseDock controls={controls} onClose={dismissImpasse} />;
  const backtrack = controls.backtrack.value;
  if (backtrack?.version === session.version.value)
    return <ChoiceDock controls={controls} earlier={backtrack.earlier} />;
  if (showsOffer && !session.canFinish.value)
    return <VerdictOffer controls={controls} onClose={dismissOffer} />;
  if (intro) return <IntroDock intro={intro} />;
  if (!session.canFinish.value) return null;
  return (
    <Dock icon="check" title="Every card can go home">
      <Button kind="primary" onClick={() => session.act("finish")}>
        Finish
      </Button>
    </Dock>
  );
}
