import { computed, effect, signal } from "@preact/signals";
import { ApiError } from "../api/client";
import { moveFor } from "../rules/moves";
import { preferences } from "../session/preferences";
import type { Hint } from "./server";
import type { GameSession } from "./session";
import { type Game, isRunning } from "./state";

const POLL_MS = 120;
/** A quick run of moves or undos asks for one live verdict, not one each. */
const VERDICT_DELAY_MS = 120;

export type HintState =
  { state: "thinking" } | { state: "ready"; hint: Hint } | { state: "failed"; error: unknown };

export function wantsLiveHelp(): boolean {
  return preferences.value.live_verdict || preferences.value.show_odds;
}

/** Hints and live verdicts. Each is about one version of the game, and is dropped when that changes. */
export class Help {
  /** The version that the player asked about. */
  private readonly asked = signal<number | null>(null);
  private readonly answer = signal<{ version: number; hintState: HintState } | null>(null);
  /** The version that a rescue went back to. */
  private readonly rescued = signal<number | null>(null);
  readonly hasHelped = signal(false);
  /** Whether the player has accepted that the live verdict or the odds will mark this very game. */
  readonly isAccepted = signal(false);

  readonly isAssisted = computed(() => this.session.game.value.assisted || this.hasHelped.value);

  private readonly current = computed((): HintState => {
    const answer = this.answer.value;
    return answer?.version === this.session.version.value
      ? answer.hintState
      : { state: "thinking" };
  });
  /** The hint that the player asked for. */
  readonly hintState = computed(() =>
    this.asked.value === this.session.version.value ? this.current.value : null,
  );
  private readonly isOrdinary = computed(
    () =>
      !this.session.game.value.daily &&
      this.session.game.value.may_get_help &&
      isRunning(this.session.play.value),
  );
  private readonly mayShowLiveHelp = computed(() => this.isAccepted.value || this.isAssisted.value);
  /** The live verdict or the odds are on, but the player has not accepted them for this game. */
  readonly offersVerdict = computed(
    () => wantsLiveHelp() && this.isOrdinary.value && !this.mayShowLiveHelp.value,
  );
  readonly liveVerdict = computed(() =>
    preferences.value.live_verdict && this.isOrdinary.value && this.mayShowLiveHelp.value
      ? this.current.value
      : null,
  );
  /** Whether a hint or the live verdict has told the player that this position cannot be won. */
  readonly isKnownLost = computed(() => {
    const answer = this.current.value;
    return answer.state === "ready" && answer.hint.verdict === "lost";
  });
  readonly showsOdds = computed(
    () => preferences.value.show_odds && this.isOrdinary.value && this.mayShowLiveHelp.value,
  );
  /** Straight after a rescue, the move that had lost the win. It is the next one to redo. */
  readonly mistake = computed(() => {
    const { position, trail, depth } = this.session.play.value;
    const step = trail[depth];
    return step && this.rescued.value === this.session.version.value
      ? moveFor(position, step)
      : null;
  });

  /** Whether that move was the best choice by the odds. */
  wasBadLuck = false;

  constructor(private readonly session: GameSession) {}

  ask(): void {
    this.session.act("resume");
    if (this.current.value.state === "failed") this.answer.value = null;
    this.asked.value = this.session.version.value;
  }

  /** Takes moves back to the last position that could be won, and asks for a hint there. */
  rescue(moves: number, wasBadLuck = false): void {
    this.wasBadLuck = wasBadLuck;
    this.session.act(`undo:${moves}`);
    this.ask();
    this.rescued.value = this.session.version.value;
  }

  dismiss(): void {
    this.asked.value = null;
  }

  /** Starts fetching whatever is wanted. Returns what stops it. */
  open(): () => void {
    return effect(() => {
      const wanted = this.hintState.value ?? this.liveVerdict.value;
      if (wanted?.state !== "thinking") return;
      if (!this.session.isSaved.value) return void this.session.flush();
      const game = this.session.game.peek();
      const search = new AbortController();
      this.search(game, this.hintState.value ? 0 : VERDICT_DELAY_MS, search.signal);
      return () => search.abort();
    });
  }

  private async search(game: Game, delayMs: number, cancelled: AbortSignal): Promise<void> {
    if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
    if (cancelled.aborted) return;
    try {
      const hint = await this.session.server.fetchHint(game);
      this.hasHelped.value = true;
      if (!hint) return this.search(game, Math.min(delayMs + POLL_MS, 4 * POLL_MS), cancelled);
      if (!cancelled.aborted) this.tell(game, { state: "ready", hint });
    } catch (error) {
      if (cancelled.aborted) return;
      if (error instanceof ApiError && error.status === 409) this.session.catchUp();
      this.tell(game, { state: "failed", error });
    }
  }

  private tell({ version }: Game, hintState: HintState): void {
    this.answer.value = { version, hintState };
  }
}
