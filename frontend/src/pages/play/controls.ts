import { computed, signal } from "@preact/signals";
import { Advisor, wantsLiveHelp } from "../../game/advisor";
import type { Opening } from "../../game/opening";
import { GameSession } from "../../game/session";
import { formatMove, type Move } from "../../rules/moves";
import type { Tags } from "../../table/Cards";

export type DialogName = "menu" | "settings" | "keys" | "new" | "restart" | "resign" | "hint";

/** What the buttons, the keys and the dialogs of one game all share. */
export class Controls {
  readonly session: GameSession;
  readonly advisor: Advisor;
  readonly dialog = signal<DialogName | null>(null);

  readonly tags = signal<Tags | undefined>(undefined);

  readonly isPlaying = computed(() => this.session.play.value.status === "playing");
  readonly isAssisted = computed(() => this.advisor.isAssisted.value);
  readonly canPause = computed(() => this.isPlaying.value && !this.session.game.value.timed);
  readonly canResign = computed(() => this.isPlaying.value && this.session.game.value.may_resign);
  readonly canGetHelp = computed(
    () => this.isPlaying.value && this.session.game.value.may_get_help,
  );

  constructor({ ledger, server, isNew }: Opening) {
    this.session = new GameSession(ledger, server);
    this.advisor = new Advisor(this.session);
    this.advisor.mayJudge.value = isNew && wantsLiveHelp();
  }

  readonly move = (move: Move) => this.session.act(formatMove(move));
  readonly undo = () => this.session.act("undo");
  readonly redo = () => this.session.act("redo");
  readonly closeDialog = () => this.show(null);

  readonly togglePause = () => {
    if (this.canPause.value) this.session.act(this.session.play.value.paused ? "resume" : "pause");
  };

  /** Asks first where a hint would cost the player their rank. */
  readonly hint = () => {
    if (!this.canGetHelp.value) return;
    if (this.session.game.value.timed && !this.isAssisted.value) this.show("hint");
    else this.advisor.ask();
  };

  show(dialog: DialogName | null): void {
    this.dialog.value = dialog;
  }
}
