import { preferences, setPreference } from "../../session/preferences";
import { Shortcuts } from "../../table/Shortcuts";
import { Button, LinkButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { SettingsPanel } from "../../ui/SettingsPanel";
import { Switch } from "../../ui/Switch";
import type { Controls } from "./controls";
import { shareDeal } from "./dealing";
import { HelpWarning } from "./HelpWarning";
import { NewGameDialog } from "./NewGameDialog";
import { oneKeyShortcuts } from "./useShortcuts";
import "./GameDialogs.css";

function Menu({ controls }: { controls: Controls }) {
  const { id, variant, deal } = controls.session.game.value;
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
        {deal && (
          <Button icon="share" onClick={() => shareDeal(variant, deal)}>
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
          It ends as a loss. You can then review it, and see where a win slipped away.
        </Confirm>
      );
    case "hint":
      return (
        <HelpWarning game={session.game.value} {...confirming(() => controls.advisor.ask())} />
      );
    default:
      return null;
  }
}
