import { useModule } from "../../api/useModule";
import { preferences, setPreference } from "../../session/preferences";
import { Shortcuts } from "../../table/Shortcuts";
import { Button, LinkButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { plural } from "../../ui/format";
import { SettingsPanel } from "../../ui/SettingsPanel";
import { Loading } from "../../ui/States";
import { Switch } from "../../ui/Switch";
import { useProgress } from "../common/progress";
import type { Controls } from "./controls";
import { shareDeal } from "./dealing";
import { HelpWarning } from "./HelpWarning";
import { NewGameDialog } from "./NewGameDialog";
import { oneKeyShortcuts } from "./useShortcuts";
import "./GameDialogs.css";

function Menu({ controls }: { controls: Controls }) {
  const game = controls.session.game.value;
  const { id, variant, deal, daily } = game;
  const progress = useProgress(deal ? id : undefined, game.version);
  const canRestart = controls.isPlaying.value && controls.session.play.value.depth > 0;
  const { sound } = preferences.value;
  return (
    <Dialog title="Menu" onClose={controls.closeDialog}>
      <div class="game-menu">
        <Button icon="shuffle" onClick={() => controls.show("new")}>
          New game
        </Button>
        <Button icon="restart" disabled={!canRestart} onClick={() => controls.show("restart")}>
          Restart
        </Button>
        {controls.canResign.value && (
          <Button icon="flag" onClick={() => controls.show("resign")}>
            Resign
          </Button>
        )}
        {daily && controls.isPlaying.value && (
          <Button icon="chart" onClick={() => controls.show("progress")}>
            Game so far
          </Button>
        )}
        {deal && (
          <Button icon="share" onClick={() => shareDeal(variant, deal, game, progress)}>
            Share deal
          </Button>
        )}
        <Button icon="settings" onClick={() => controls.show("settings")}>
          Settings
        </Button>
        <Button
          key={sound}
          icon={sound ? "sound" : "mute"}
          onClick={() => setPreference("sound", !sound)}
        >
          {sound ? "Mute" : "Unmute"}
        </Button>
        <LinkButton icon="book" href={`/learn/${variant}?game=${id}`}>
          How to play
        </LinkButton>
        <Button icon="keyboard" onClick={() => controls.show("keys")}>
          Keyboard
        </Button>
      </div>
    </Dialog>
  );
}

function ProgressDialog({ controls }: { controls: Controls }) {
  const { daily } = controls.session.game.value;
  const code = useModule(() => import("../daily/SoFar"));
  return (
    <Dialog title="Your game so far" onClose={controls.closeDialog}>
      {daily && code ? <code.SoFar name={daily} /> : <Loading />}
    </Dialog>
  );
}

export function GameDialogs({ controls }: { controls: Controls }) {
  const { session, closeDialog } = controls;
  const confirming = (act: () => void) => ({
    onClose: closeDialog,
    onConfirm: () => {
      closeDialog();
      act();
    },
  });
  const name = controls.dialog.value;
  switch (name) {
    case "menu":
      return <Menu controls={controls} />;
    case "new":
      return (
        <NewGameDialog
          variant={session.game.value.variant}
          leaving={controls.isPlaying.value ? session.game.value : undefined}
          onClose={closeDialog}
        />
      );
    case "settings":
      return (
        <Dialog key={name} title="Settings" onClose={closeDialog}>
          <SettingsPanel
            onLiveVerdict={(on) => {
              controls.advisor.mayJudge.value = on;
            }}
          />
        </Dialog>
      );
    case "keys":
      return (
        <Dialog key={name} title="Keyboard" onClose={closeDialog}>
          <Shortcuts />
          <Switch
            label="One-key shortcuts"
            hint="U, Y, H, P, N, M and ?. The keys of the piles always work."
            checked={oneKeyShortcuts.value}
            onChange={(on) => oneKeyShortcuts.update(() => on)}
          />
        </Dialog>
      );
    case "restart":
      return (
        <Confirm
          title="Restart this deal?"
          action="Restart"
          {...confirming(() => session.act("restart"))}
        >
          Every move is taken back, and Redo can play them again. The clock keeps running.
        </Confirm>
      );
    case "resign":
      return (
        <Confirm
          title="Resign this game?"
          action="Resign"
          danger
          {...confirming(() => session.act("resign"))}
        >
          {session.game.value.may_get_help
            ? "It ends as a loss. You can then review it, and see where a win slipped away."
            : "You forfeit the race. Once the race is over, you can review your game."}
        </Confirm>
      );
    case "break":
      return (
        <Confirm title="Take a break?" action="Take a break" {...confirming(controls.takeBreak)}>
          It hides the cards and stops the clock. It adds 20 seconds, and shows on your result. You
          have {plural(session.play.value.breaksLeft, "break")} left.
        </Confirm>
      );
    case "progress":
      return <ProgressDialog controls={controls} />;
    case "hint":
      return (
        <HelpWarning game={session.game.value} {...confirming(() => controls.advisor.ask())} />
      );
    default:
      return null;
  }
}
