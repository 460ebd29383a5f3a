import { batch, computed, effect, signal } from "@preact/signals";
import { finishingLine } from "../rules/endings";
import { awaitsTurnedCard, type Position } from "../rules/position";
import { refreshMe } from "../session/me";
import { preferences } from "../session/preferences";
import { toast } from "../ui/Toasts";
import { Clock } from "./clock";
import { CardMemory } from "./memory";
import { applyAction, type Play, playOf } from "./play";
import { type Ledger, SendQueue } from "./queue";
import { savedLedger, saveLedger, sendSavedActions } from "./saved";
import { deliver, fetchGame } from "./server";

function isRunning({ status, paused }: Play): boolean {
  return status === "playing" && !paused;
}

/** One open game: the server's word on it, with the player's unconfirmed actions played on top. */
export class GameSession {
  readonly clock = new Clock();
  /** The positions of an auto complete begun here, for the table to show one by one. */
  readonly finale = signal<readonly Position[]>([]);
  private readonly memory = new CardMemory();
  private readonly queue: SendQueue;

  readonly game = computed(() => this.queue.ledger.value.game);
  /** The version that the game will have once the server has every action. */
  readonly version = computed(
    () => this.game.value.version + this.queue.ledger.value.actions.length,
  );
  readonly isSaved = computed(() => !this.queue.ledger.value.actions.length);
  readonly trouble = computed(() => this.queue.trouble.value);
  readonly play = computed(() => {
    const { game, actions } = this.queue.ledger.value;
    const confirmed = playOf(game);
    return actions.reduce(
      (before, action) => {
        const after = applyAction(before, action) ?? before;
        this.memory.note(after.position);
        return after;
      },
      { ...confirmed, position: this.memory.fill(confirmed.position) },
    );
  });
  readonly canFinish = computed(
    () => isRunning(this.play.value) && finishingLine(this.play.value.position).length > 0,
  );

  constructor(ledger: Ledger) {
    this.queue = new SendQueue(ledger, deliver, toast);
    this.clock.set(ledger.game.elapsed_ms, isRunning(this.play.value));
  }

  /** Plays an action at once and queues it for the server. One that cannot be taken is ignored. */
  act(action: string): void {
    const before = this.play.value;
    const after = applyAction(before, action);
    if (!after) return;
    this.clock.set(this.clock.elapsedMs, isRunning(after));
    batch(() => {
      if (action === "finish") this.finale.value = finishingLine(before.position);
      this.queue.push(action, !isRunning(after) || awaitsTurnedCard(after.position));
    });
  }

  /** Sends what is waiting, or else learns what another tab or device has done. */
  readonly catchUp = async (): Promise<void> => {
    if (document.hidden) return;
    if (!this.isSaved.value) return this.queue.send();
    const game = await fetchGame(this.game.value.id).catch(() => null);
    if (game) this.queue.adopt(game);
  };

  /** Starts sending, saving and listening. Returns what stops it all. */
  open(): () => void {
    const listeners = new AbortController();
    const options = { signal: listeners.signal };
    addEventListener("online", this.catchUp, options);
    addEventListener("focus", this.catchUp, options);
    document.addEventListener("visibilitychange", this.catchUp, options);

    let previous = this.queue.ledger.value;
    const unsubscribe = this.queue.ledger.subscribe((ledger) => {
      if (ledger.game !== previous.game && !ledger.actions.length) {
        this.clock.sync(ledger.game.elapsed_ms, isRunning(this.play.value));
      }
      // A tab that only looked must not wipe out the unsent actions of another.
      const hasActed = ledger.actions.length > 0 || previous.actions.length > 0;
      if (hasActed || !savedLedger(ledger.game.id)?.actions.length) this.save(ledger);
      previous = ledger;
    });
    this.queue.send();
    // The server hears of an auto complete at once, so its animation is not in the time.
    const stopFinishing = effect(() => {
      if (preferences.value.auto_complete && this.canFinish.value) this.act("finish");
    });

    const stopWatchingLogin = effect(() => {
      // Until the app knows that the login has gone, the login page would send the player back.
      if (this.trouble.value === "login") refreshMe().catch(() => {});
    });

    return () => {
      stopWatchingLogin();
      stopFinishing();
      listeners.abort();
      unsubscribe();
      this.queue.close();
      sendSavedActions();
    };
  }

  private save({ game, actions }: Ledger): void {
    saveLedger({ game: { ...game, elapsed_ms: Math.round(this.clock.elapsedMs) }, actions });
  }
}
