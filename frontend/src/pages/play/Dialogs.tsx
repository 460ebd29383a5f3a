/** The table's menu and dialogs. */

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { useModule, useQuery } from "../../api/useQuery";
import type { Game } from "../../game/state";
import { ALL_VARIANTS, VARIANTS, type Variant } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Shortcuts } from "../../table/Shortcuts";
import { Button, LinkButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { Choice, Switch } from "../../ui/forms";
import { Loading, Notice } from "../../ui/States";
import { fetchBoard } from "../common/boards";
import { FAIR_MEANING, FAIR_NAME, GRADE_OPTIONS, type Grade, VariantChoice } from "../common/deals";
import { useProgress } from "../common/progress";
import { SettingsPanel } from "../settings/SettingsPanel";
import { breaksLeftText, type Controls, oneKeyShortcuts } from "./controls";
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
    <Dialog title={t`New game`} onClose={onClose}>
      <VariantChoice variants={ALL_VARIANTS} value={variant} onChange={setVariant} />
      <p key={variant} class="soft small">
        {VARIANTS[variant].summary}
      </p>
      <Switch
        label={t({ message: "Winnable", comment: "A switch: only deals that can be won." })}
        hint={winnable ? t`The deal can be won.` : t`The deal may be impossible to win.`}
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
            label={t`Difficulty`}
            options={GRADE_OPTIONS}
            value={wantedGrade()}
            onChange={(grade) => chosenGrade.update(() => grade)}
          />
        </>
      )}
      {leaving && (
        <Notice>
          {t`This game is kept under Unfinished on the home page.`}
          {leaving.timed && !leaving.paused && ` ${t`Its clock keeps running.`}`}
        </Notice>
      )}
      <div class="actions deal-actions">
        {leaving && code && (
          <Button busy={busy} onClick={() => deal({ variant: leaving.variant, deal: code })}>
            {t({ message: "Same deal", comment: "A button: play the same cards again." })}
          </Button>
        )}
        {easier && (
          <Button busy={busy} onClick={() => deal(easier)}>
            {t`Easier deal`}
          </Button>
        )}
        <Button kind="primary" icon="shuffle" busy={busy} onClick={() => deal(shuffleOf(variant))}>
          {t({ message: "Deal", context: "verb" })}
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
    ? `${whyUnranked} ${t`The result will also say that you had help.`}`
    : t`The coach sees the hidden cards. If it helps you, your win is not ranked.`;
  const promise =
    entry &&
    !whyUnranked &&
    ` ${t`A win with help still counts for your streak, unless it is late.`}`;
  return (
    <Confirm
      title={whyUnranked ? t`Get help?` : t`Get help and lose your rank?`}
      action={t`Get help`}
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
    <Dialog title={t`Menu`} onClose={controls.closeDialog}>
      <div class="game-menu">
        <Button icon="shuffle" onClick={() => controls.show("new")}>
          {t`New game`}
        </Button>
        <Button icon="restart" disabled={!canRestart} onClick={() => controls.show("restart")}>
          {t({ message: "Restart", comment: "A button: take back every move." })}
        </Button>
        {controls.canResign.value && (
          <Button icon="flag" onClick={() => controls.show("resign")}>
            {t({ message: "Resign", comment: "A button: give up the game." })}
          </Button>
        )}
        {daily && controls.isPlaying.value && (
          <Button icon="chart" onClick={() => controls.show("progress")}>
            {t`Game so far`}
          </Button>
        )}
        {deal && (
          <Button icon="share" onClick={() => shareDeal(variant, deal, game, progress)}>
            {t`Share deal`}
          </Button>
        )}
        <Button icon="settings" onClick={() => controls.show("settings")}>
          {t`Settings`}
        </Button>
        <Button
          key={sound}
          icon={sound ? "sound" : "mute"}
          onClick={() => setPreference("sound", !sound)}
        >
          {sound ? t`Mute` : t`Unmute`}
        </Button>
        <LinkButton icon="book" href={`/learn/${variant}?game=${id}`}>
          {t`How to play`}
        </LinkButton>
        <Button icon="keyboard" onClick={() => controls.show("keys")}>
          {t`Keyboard`}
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
    <Dialog title={t`Your game so far`} onClose={controls.closeDialog}>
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
        <Dialog key={name} title={t`Settings`} onClose={closeDialog}>
          <SettingsPanel
            onLiveVerdict={(on) => {
              controls.help.isAccepted.value = on;
            }}
          />
        </Dialog>
      );
    case "keys":
      return (
        <Dialog key={name} title={t`Keyboard`} onClose={closeDialog}>
          <Shortcuts />
          <Switch
            label={t`One-key shortcuts`}
            hint={t`U, Y, S, H, P, N, M and ?. The keys of the piles always work.`}
            checked={oneKeyShortcuts.value}
            onChange={(on) => oneKeyShortcuts.update(() => on)}
          />
        </Dialog>
      );
    case "restart":
      return (
        <Confirm
          title={t`Restart this deal?`}
          action={t`Restart`}
          {...confirming(() => session.act("restart"))}
        >
          {t`Every move is taken back, and Redo can play them again. The clock keeps running.`}
        </Confirm>
      );
    case "resign":
      return (
        <Confirm
          title={t`Resign this game?`}
          action={t`Resign`}
          danger
          {...confirming(() => session.act("resign"))}
        >
          {session.game.value.may_get_help
            ? t`It ends as a loss. You can then review it, and see which move mattered most.`
            : t`You stop racing. When the race is over, you can review your game.`}
        </Confirm>
      );
    case "break":
      return (
        <Confirm
          title={t`Take a break?`}
          action={t`Take a break`}
          {...confirming(controls.takeBreak)}
        >
          {t`It hides the cards and stops the clock. It adds 20 seconds, and shows on your result.`}{" "}
          {breaksLeftText(session.play.value.breaksLeft)}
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
