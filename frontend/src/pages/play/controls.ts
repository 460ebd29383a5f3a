import { computed, signal } from "@preact/signals";
import { CONNECTION_WORDS, connection } from "../../api/connection";
import { Advisor, wantsLiveHelp } from "../../game/advisor";
import type { Opening } from "../../game/opening";
import { GameSession } from "../../game/session";
import { choicesBefore } from "../../rules/choices";
import { formatMove, type Move } from "../../rules/moves";
import type { Tags } from "../../table/Cards";
import { toast } from "../../ui/Toasts";

export type DialogName =
  "menu" | "settings" | "keys" | "new" | "restart" | "resign" | "hint" | "break" | "progress";

/** What the buttons, the keys and the dialogs of one game all share. */
export class Controls {
  readonly session: GameSession;
  readonly advisor: Advisor;
  readonly dialog = signal<DialogName | null>(null);

  readonly tags = signal<Tags | undefined>(undefined);

  readonly isPlaying = computed(() => this.session.play.value.status === "playing");
  readonly isAssisted = computed(() => this.advisor.isAssisted.value);
  readonly canPause = computed(() => this.isPlaying.value && !this.session.game.value.timed);
  /** Where the clock cannot be paused, breaks take the place of pauses. */
  readonly hasBreaks = computed(
    () => this.isPlaying.value && !this.canPause.value && this.session.game.value.max_breaks > 0,
  );
  /** Set by going back to a choice, and true of that version alone. */
  readonly backtrack = signal<{ version: number; earlier: number[] } | null>(null);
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
    const { breaksLeft } = this.session.play.value;
    if (this.session.isConcealed.value) this.session.act("resume");
    else if (this.canPause.value) this.session.act("pause");
    else if (this.hasBreaks.value && breaksLeft) this.show("break");
    else if (this.hasBreaks.value) toast("You have had both breaks, so the clock runs on.");
  };

  /** While the site cannot hear of it, it would cost its time and stop nothing. */
  readonly takeBreak = () => {
    const reach = connection.value;
    if (reach === "offline" || reach === "down")
      toast(`${CONNECTION_WORDS[reach]} A break cannot begin, so the clock runs on.`);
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
    else this.advisor.ask();
  };

  show(dialog: DialogName | null): void {
    this.dialog.value = dialog;
  }
}
