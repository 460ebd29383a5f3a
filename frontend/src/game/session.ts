import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { onRefresh } from "../api/freshness";
import { finishingLine } from "../rules/endings";
import { awaitsTurnedCard, type Position } from "../rules/position";
import { howFar } from "../rules/progress";
import { refreshMe } from "../session/me";
import { preferences } from "../session/preferences";
import { toast } from "../ui/Toasts";
import { Clock } from "./clock";
import { clockOf, finalVersion, type Ledger } from "./ledger";
import { CardMemory } from "./memory";
import { sendSavedActions } from "./offline";
import { applyAction, isRunning, playOf, startOf } from "./play";
import { SendQueue } from "./queue";
import { savedGames, watchSavedGame } from "./saved";
import type { GameServer } from "./server";
import { troubleWith } from "./trouble";

/** One open game: the server's word on it, with the player's unconfirmed actions played on top. */
export class GameSession {
  readonly clock = new Clock();
  /** The positions of an auto complete begun here, for the table to show one by one. */
  readonly finale = signal<readonly Position[]>([]);
  private readonly memory = new CardMemory();
  private readonly queue: SendQueue;
  private readonly start: Position;

  readonly game = computed(() => this.queue.ledger.value.game);
  /** The version that the game will have once the server has every action. */
  readonly version = computed(() => finalVersion(this.queue.ledger.value));
  readonly isSaved = computed(() => !this.queue.ledger.value.actions.length);
  readonly trouble = computed(() => {
    const failure = this.queue.failure.value;
    // A game that the device dealt is saved without a network.
    return this.isSaved.value || (this.game.value.offline && !failure)
      ? null
      : troubleWith(failure);
  });
  private readonly ahead = computed(() => {
    const { game, actions } = this.queue.ledger.value;
    const confirmed = playOf(game);
    let play = { ...confirmed, position: this.memory.fill(confirmed.position) };
    let furthest = game.furthest;
    for (const { text } of actions) {
      play = applyAction(play, text) ?? play;
      this.memory.note(play.position);
      furthest = Math.max(furthest, howFar(this.start, play.position));
    }
    return { play, furthest };
  });
  readonly play = computed(() => this.ahead.value.play);
  readonly howFar = computed(() => howFar(this.start, this.play.value.position));
  readonly furthest = computed(() => this.ahead.value.furthest);
  /** A timed game's cards stay hidden for as long as the server's clock is stopped. */
  readonly isConcealed = computed(() => {
    const { timed, paused } = this.game.value;
    return this.play.value.paused || (timed && paused);
  });
  readonly canFinish = computed(
    () => isRunning(this.play.value) && finishingLine(this.play.value.position).length > 0,
  );

  constructor(
    ledger: Ledger,
    readonly server: GameServer,
  ) {
    this.queue = new SendQueue(ledger, server.deliver.bind(server), savedGames, toast);
    this.start = startOf(playOf(ledger.game));
    this.setClock();
  }

  /** Plays an action at once and queues it for the server. One that cannot be taken is ignored. */
  act(text: string): void {
    this.queue.follow();
    const before = this.play.value;
    const after = applyAction(before, text);
    if (!after) return;
    const stopsClock = !isRunning(after);
    batch(() => {
      if (text === "finish") this.finale.value = finishingLine(before.position);
      const isUrgent = stopsClock || awaitsTurnedCard(after.position);
      this.queue.push({ text, at: Date.now(), stopsClock }, isUrgent);
    });
  }

  /** Sends what is waiting, or else learns what another device has done. */
  readonly catchUp = async (): Promise<void> => {
    if (document.hidden) return;
    this.queue.follow();
    // The monotonic clock stands still while a device sleeps.
    this.setClock();
    if (!this.isSaved.value) return this.queue.send();
    const game = await this.server.fetchGame(this.game.value.id).catch(() => null);
    if (game) this.queue.adopt(game);
  };

  /** Starts sending, saving and listening. Returns what stops it all. */
  open(): () => void {
    addEventListener("focus", this.catchUp);
    const stops = [
      () => removeEventListener("focus", this.catchUp),
      onRefresh(this.catchUp),
      watchSavedGame(this.game.value.id, () => this.queue.follow()),
      this.queue.ledger.subscribe(() => this.setClock()),
      // The server hears of an auto complete at once, so its animation is not in the time.
      effect(() => {
        const isDue = preferences.value.auto_complete && this.canFinish.value;
        if (isDue) untracked(() => this.act("finish"));
      }),
      // Until the app knows that the login has gone, the login page would send the player back.
      effect(() => {
        if (this.queue.failure.value === "stranger") refreshMe().catch(() => {});
      }),
    ];
    this.queue.send();
    return () => {
      for (const stop of stops) stop();
      this.queue.close();
      sendSavedActions();
    };
  }

  private setClock(): void {
    untracked(() => {
      const { elapsedMs, running } = clockOf(this.queue.ledger.value);
      this.clock.sync(elapsedMs, running);
    });
  }
}
