/** The table's menu and dialogs. */

import { useState } from "preact/hooks";
import { useModule, useQuery } from "../../api/useQuery";
import type { Game } from "../../game/state";
import { ALL_VARIANTS, VARIANTS, type Variant } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Shortcuts } from "../../table/Shortcuts";
import { Button, LinkButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { plural } from "../../ui/format";
import { Choice, Switch } from "../../ui/forms";
import { Loading, Notice } from "../../ui/States";
import { fetchBoard } from "../common/boards";
import { FAIR_MEANING, FAIR_NAME, GRADE_OPTIONS, type Grade, VariantChoice } from "../common/deals";
import { useProgress } from "../common/progress";
import { SettingsPanel } from "../settings/SettingsPanel";
import { type Controls, oneKeyShortcuts } from "./controls";
import {
  chosenFair,
  chosenGrade,
  easierThan,
  shareDeal,
  shuffleOf,
  useDealer,
  wantedGrade,
  wantsFair,
} from "./start";

interface NewGameProps {
  variant: Variant;
  /** The unfinished game that a new one would leave. */
  leaving?: Game;
  onClose: () => void;
}

function NewGameDialog({ variant: first, leaving, onClose }: NewGameProps) {
  const { winnable } = preferences.value;
  const [variant, setVariant] = useState(first);
  const { deal, busy } = useDealer();
  const code = leaving?.deal;
  const easier = leaving && easierThan(leaving);
  return (
    <Dialog title="New game" onClose={onClose}>
      <VariantChoice variants={ALL_VARIANTS} value={variant} onChange={setVariant} />
      <p key={variant} class="soft small">
        {VARIANTS[variant].summary}
      </p>
      <Switch
        label="Winnable"
        hint={winnable ? "The deal can be won." : "The deal may be impossible to win."}
        checked={winnable}
        onChange={(on) => setPreference("winnable", on)}
      />
      {winnable && VARIANTS[variant].hides_cards && (
        <>
          <Switch
            label={FAIR_NAME}
            hint={FAIR_MEANING}
            checked={wantsFair()}
            onChange={(on) => chosenFair.update(() => on)}
          />
          <Choice<Grade | "">
            label="Difficulty"
            options={GRADE_OPTIONS}
            value={wantedGrade()}
            onChange={(grade) => chosenGrade.update(() => grade)}
          />
        </>
      )}
      {leaving && (
        <Notice>
          This game is kept under Unfinished on the home page.
          {leaving.timed && !leaving.paused && " Its clock keeps running."}
        </Notice>
      )}
      <div class="actions deal-actions">
        {leaving && code && (
          <Button busy={busy} onClick={() => deal({ variant: leaving.variant, deal: code })}>
            Same deal
          </Button>
        )}
        {easier && (
          <Button busy={busy} onClick={() => deal(easier)}>
            Easier deal
          </Button>
        )}
        <Button kind="primary" icon="shuffle" busy={busy} onClick={() => deal(shuffleOf(variant))}>
          Deal
        </Button>
      </div>
    </Dialog>
  );
}

interface HelpWarningProps {
  game: Game;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before help in a daily game. It promises a streak only once the board has confirmed it. */
function HelpWarning({ game: { daily }, ...answers }: HelpWarningProps) {
  const entry = useQuery(async () => daily && (await fetchBoard(daily)).me, []).data;
  const whyUnranked = entry?.reason;
  const words = whyUnranked
    ? `${whyUnranked} The result will also say that you had help.`
    : "The coach sees the hidden cards. If it helps you, your win is not ranked.";
  const promise =
    entry && !whyUnranked && " A win with help still counts for your streak, unless it is late.";
  return (
    <Confirm
      title={whyUnranked ? "Get help?" : "Get help and lose your rank?"}
      action="Get help"
      {...answers}
    >
      <span key={words}>{words}</span>
      {promise}
    </Confirm>
  );
}

function Menu({ controls }: { controls: Controls }) {
  const game = controls.session.game.value;
  const { id, variant, deal, daily } = game;
  const progress = useProgress(deal ? id : undefined, game.version);
  const canRestart = controls.canMove.value && controls.session.play.value.depth > 0;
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
  // biome-ignore lint/style/noRestrictedImports: loaded on demand, for this kind of game only
  const code = useModule(() => import("../daily/DailyResult"));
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
              controls.help.isAccepted.value = on;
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
            hint="U, Y, S, H, P, N, M and ?. The keys of the piles always work."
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
            ? "It ends as a loss. You can then review it, and see which move mattered most."
            : "You stop racing. When the race is over, you can review your game."}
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
      return <HelpWarning game={session.game.value} {...confirming(() => controls.help.ask())} />;
    default:
      return null;
  }
}
