import { useState } from "preact/hooks";
import type { Trouble } from "../../game/server";
import { awaitsTurnedCard } from "../../rules/position";
import { authLink } from "../../session/links";
import { Dock } from "../../table/Dock";
import { Button, LinkButton } from "../../ui/Button";
import type { Controls } from "./controls";
import { HintDock } from "./HintDock";
import { type Intro, IntroDock } from "./Intro";

export const TROUBLES: Record<Trouble, string> = {
  offline: "You are offline. Your moves are kept on this device, and sent when you are back.",
  server: "The server is not answering. Your moves are kept on this device, and sent when it does.",
  login: "Your login has expired. Your moves are kept on this device, and sent when you log in.",
};

function ImpasseDock({ controls, onClose }: { controls: Controls; onClose: () => void }) {
  const { stuck, daily, depth } = controls.session.game.value;
  const why = stuck ? "No card can move." : "Cards can only go back and forth.";
  return (
    <Dock
      icon="warning"
      title="No useful moves left"
      text={daily ? `${why} This board can be won.` : why}
      onClose={onClose}
    >
      {depth > 0 ? (
        <>
          <Button onClick={() => controls.show("restart")}>Restart</Button>
          <Button kind="primary" onClick={controls.hint}>
            Show where I went wrong
          </Button>
          <Button onClick={controls.undo}>Undo</Button>
        </>
      ) : (
        <Button kind="primary" onClick={() => controls.show("new")}>
          New deal
        </Button>
      )}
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

  if (trouble && (showsTrouble || advice)) {
    const waits = awaitsTurnedCard(play.position) ? " The hidden card turns up then." : "";
    const close = () => {
      advisor.dismiss();
      dismissTrouble();
    };
    return (
      <Dock icon="offline" title="Not saved yet" text={TROUBLES[trouble] + waits} onClose={close}>
        {trouble === "login" && <LinkButton href={authLink("login")}>Log in</LinkButton>}
      </Dock>
    );
  }
  if (advice) return <HintDock controls={controls} advice={advice} />;
  if (showsImpasse) return <ImpasseDock controls={controls} onClose={dismissImpasse} />;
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
