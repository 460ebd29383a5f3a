import { plural, t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { CONNECTION_WORDS, connection } from "../../api/connection";
import { Help, wantsLiveHelp } from "../../game/help";
import { redoMove, undoMove } from "../../game/safeCards";
import { GameSession } from "../../game/session";
import { formatMove, type Move } from "../../rules/moves";
import { choicesBefore } from "../../rules/progress";
import { preferences, setPreference } from "../../session/preferences";
import { stored } from "../../session/storage";
import type { Tags } from "../../table/Cards";
import { focusPile } from "../../table/Dock";
import { keyOf } from "../../table/Shortcuts";
import { announce, movesReading } from "../../table/speech";
import { toast } from "../../ui/Toasts";
import type { OpenedGame } from "./start";

type DialogName =
  "menu" | "settings" | "keys" | "new" | "restart" | "resign" | "hint" | "break" | "progress";

/** What the buttons, the keys and the dialogs of one game all share. */
export class Controls {
  readonly session: GameSession;
  readonly help: Help;
  readonly dialog = signal<DialogName | null>(null);

  readonly tags = signal<Tags | undefined>(undefined);

  readonly isPlaying = computed(() => this.session.play.value.status === "playing");
  /** Cards that are hidden stay where they are, though the API would take the action and resume. */
  readonly canMove = computed(() => this.isPlaying.value && !this.session.isConcealed.value);
  readonly isAssisted = computed(() => this.help.isAssisted.value);
  readonly canPause = computed(() => this.isPlaying.value && !this.session.game.value.timed);
  /** Where the clock cannot be paused, breaks take the place of pauses. */
  readonly hasBreaks = computed(
    () => this.isPlaying.value && !this.canPause.value && this.session.game.value.max_breaks > 0,
  );
  /** Set by going back to a choice. It applies only while the game is at that version. */
  readonly backtrack = signal<{ version: number; earlier: number[] } | null>(null);
  /** The version at which the player asked which cards can move. */
  private readonly movesAskedAt = signal<number | null>(null);
  readonly showsMoves = computed(() => this.movesAskedAt.value === this.session.version.value);
  readonly canResign = computed(() => this.isPlaying.value && this.session.game.value.may_resign);
  readonly canGetHelp = computed(
    () => this.isPlaying.value && this.session.game.value.may_get_help,
  );

  constructor({ local, server, isOwnShuffle }: OpenedGame) {
    this.session = new GameSession(local, server);
    this.help = new Help(this.session);
    this.help.isAccepted.value = isOwnShuffle && wantsLiveHelp();
  }

  readonly move = (move: Move) => this.session.act(formatMove(move));
  readonly undo = () => this.canMove.value && undoMove(this.session);
  readonly redo = () => this.canMove.value && redoMove(this.session);
  readonly closeDialog = () => this.show(null);

  /** It needs only face-up cards, so it is not help. */
  readonly toggleMoves = () => {
    if (!this.canMove.value) return;
    this.movesAskedAt.value = this.showsMoves.value ? null : this.session.version.value;
    if (this.showsMoves.value) announce(movesReading(this.session.play.value.position));
  };

  readonly togglePause = () => {
    const { breaksLeft } = this.session.play.value;
    if (this.session.isConcealed.value) this.session.act("resume");
    else if (this.canPause.value) this.session.act("pause");
    else if (this.hasBreaks.value && breaksLeft) this.show("break");
    else if (this.hasBreaks.value) toast(t`You have had both breaks, so the clock keeps running.`);
  };

  /** Refused while the site is unreachable: it would add its penalty and not stop the clock. */
  readonly takeBreak = () => {
    const reach = connection.value;
    if (reach === "offline" || reach === "down")
      toast(`${CONNECTION_WORDS[reach]} ${t`A break cannot begin, so the clock keeps running.`}`);
    else if (this.hasBreaks.value) this.session.act("break");
  };

  readonly backToLastChoice = () => {
    const { position, trail, depth } = this.session.play.value;
    this.backTo(choicesBefore(position, trail.slice(0, depth)));
  };

  /** Goes to the first of these depths or, with none left, to the deal. */
  backTo([depth = 0, ...earlier]: number[]): void {
    this.session.act(`undo:${this.session.play.value.depth - depth}`);
    this.backtrack.value = { version: this.session.version.value, earlier };
  }

  /** Asks first where a hint would cost the player their rank. */
  readonly hint = () => {
    if (!this.canGetHelp.value) return;
    if (this.session.game.value.timed && !this.isAssisted.value) this.show("hint");
    else this.help.ask();
  };

  show(dialog: DialogName | null): void {
    // The menu and its dialogs show the game as the server has it.
    if (dialog) this.session.flush();
    this.dialog.value = dialog;
  }
}

export function breaksLeftText(breaks: number): string {
  return plural(breaks, { one: "You have # break left.", other: "You have # breaks left." });
}

/** People who dictate, or whose hands slip, need to be able to turn one-key shortcuts off. */
export const oneKeyShortcuts = stored("one-key-shortcuts", (on) => on !== false);

function toggleSound(): void {
  setPreference("sound", !preferences.value.sound);
  toast(preferences.value.sound ? t`Sound on.` : t`Sound off.`);
}

function commandFor(event: KeyboardEvent, controls: Controls): (() => void) | undefined {
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? controls.redo : controls.undo, y: controls.redo }[key];
  }
  if (key === "Escape") return () => controls.help.dismiss();
  // Not translated: the name of a key.
  if (key.startsWith("Arrow")) return focusPile;
  if (!oneKeyShortcuts.value) return undefined;
  return {
    u: controls.undo,
    y: controls.redo,
    s: controls.toggleMoves,
    h: controls.hint,
    p: controls.togglePause,
    n: () => controls.show("new"),
    m: toggleSound,
    "?": () => controls.show("keys"),
  }[key];
}

/** The keys that work wherever the focus is. The piles have their own besides. */
export function useShortcuts(controls: Controls): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.defaultPrevented || event.altKey || controls.dialog.value) return;
      // A page around the table can have dialogs of its own.
      if (document.querySelector("dialog[open]")) return;
      const command = commandFor(event, controls);
      if (!command) return;
      event.preventDefault();
      command();
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [controls]);
}
