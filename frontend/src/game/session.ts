/** One open game. Every action at the table goes through `GameSession.act`. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { connection } from "../api/connection";
import { onRefresh } from "../api/refresh";
import { type Card, UNSEEN } from "../rules/cards";
import type { Position } from "../rules/position";
import { finishingLine, howFar } from "../rules/progress";
import { hadLogin, me, refreshMe } from "../session/me";
import { preferences } from "../session/preferences";
import { stored } from "../session/storage";
import { toast } from "../ui/Toasts";
import { isUrgent, SendQueue, savedGames, sendSavedActions, watchSavedGame } from "./queue";
import type { Failure, GameServer } from "./server";
import {
  applyAction,
  clockOf,
  finalVersion,
  isRunning,
  type LocalGame,
  playOf,
  startOf,
} from "./state";

/** Differences from the server smaller than this are the network's delay, and not worth a jump. */
const TOLERANCE_MS = 1000;

/** The time that a table shows. It ticks by a monotonic clock, and never stutters. */
export class Clock {
  private readonly base = signal(0);
  private readonly since = signal<number | null>(null);

  get isRunning(): boolean {
    return this.since.value !== null;
  }

  get elapsedMs(): number {
    const since = this.since.value;
    return this.base.value + (since === null ? 0 : performance.now() - since);
  }

  set(elapsedMs: number, running: boolean): void {
    batch(() => {
      this.base.value = elapsedMs;
      this.since.value = running ? performance.now() : null;
    });
  }

  sync(serverMs: number, running: boolean): void {
    const isClose = Math.abs(serverMs - this.elapsedMs) < TOLERANCE_MS;
    this.set(running && isClose ? Math.max(serverMs, this.elapsedMs) : serverMs, running);
  }
}

/**
 * The cards that an undo turned face down again, so that turning one a second time needs no reply.
 * A face-down card never moves, so it is keyed by its place.
 */
export class CardMemory {
  private readonly cards = new Map<string, Card>();

  note({ piles }: Position): void {
    for (const [pile, { cards, down }] of piles.entries()) {
      for (const [index, card] of cards.slice(0, down).entries()) {
        if (card !== UNSEEN) this.cards.set(`${pile}:${index}`, card);
      }
    }
  }

  fill(position: Position): Position {
    const piles = position.piles.map(({ cards, down }, pile) => ({
      down,
      cards: cards.map((card, index) =>
        card === UNSEEN ? (this.cards.get(`${pile}:${index}`) ?? card) : card,
      ),
    }));
    return { ...position, piles };
  }
}

export type SaveProblem = "offline" | "down" | "busy" | "slow" | "login" | "cookie";

/** Why the waiting actions are not being saved, or null if nothing is wrong. */
function saveProblemOf(failure: Failure | null, isSending: boolean): SaveProblem | null {
  if (connection.value === "offline") return "offline";
  if (!failure) return isSending && connection.value === "slow" ? "slow" : null;
  if (failure !== "not-owner") return failure;
  if (!me.value) return null;
  return hadLogin.value ? "login" : "cookie";
}

/** The last few games that were paused only because their player left, each as "id version". */
const leftGames = stored("left-games", (found): string[] => (Array.isArray(found) ? found : []));
const MOST_LEFT_GAMES = 20;

/** The server's last reply, with the player's unconfirmed actions played on top. */
export class GameSession {
  readonly clock = new Clock();
  /** The positions of an auto complete begun here, for the table to show one by one. */
  readonly autoComplete = signal<readonly Position[]>([]);
  private readonly memory = new CardMemory();
  private readonly queue: SendQueue;
  private readonly start: Position;

  readonly game = computed(() => this.queue.local.value.game);
  /** The version that the game will have once the server has every action. */
  readonly version = computed(() => finalVersion(this.queue.local.value));
  readonly isSaved = computed(() => !this.queue.local.value.actions.length);
  readonly problem = computed(() => {
    const failure = this.queue.failure.value;
    // A game that the device dealt is saved without a network.
    return this.isSaved.value || (this.game.value.offline && !failure)
      ? null
      : saveProblemOf(failure, this.queue.isSending.value);
  });
  private readonly ahead = computed(() => {
    const { game, actions } = this.queue.local.value;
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
  private readonly wasLeft = computed(() =>
    leftGames.value.includes(`${this.game.value.id} ${this.version.value}`),
  );
  /** A timed game's cards stay hidden for as long as the server's clock is stopped. */
  readonly isConcealed = computed(() => {
    const { timed, paused } = this.game.value;
    return (this.play.value.paused && !this.wasLeft.value) || (timed && paused);
  });
  readonly canFinish = computed(
    () => isRunning(this.play.value) && finishingLine(this.play.value.position).length > 0,
  );

  constructor(
    local: LocalGame,
    readonly server: GameServer,
  ) {
    this.queue = new SendQueue(local, server.deliver.bind(server), savedGames, toast);
    this.start = startOf(playOf(local.game));
    this.setClock();
  }

  /** Plays an action at once and queues it for the server. One that cannot be taken is ignored. */
  act(text: string): void {
    this.queue.follow();
    const before = this.play.value;
    const after = applyAction(before, text);
    if (!after) return;
    const action = { text, at: Date.now(), stopsClock: !isRunning(after) };
    batch(() => {
      if (text === "finish") this.autoComplete.value = finishingLine(before.position);
      this.queue.push(action, isUrgent(this.queue.local.value, before, after, action.at));
    });
  }

  /** Sends the actions that are waiting, for whatever needs the server to have them. */
  readonly flush = (): Promise<void> => this.queue.flush();

  /** Sends what is waiting, with a pause if the game may be paused. Settles once that is sent. */
  private async leave(): Promise<void> {
    this.queue.follow();
    const { id, timed } = this.game.value;
    if (timed || !isRunning(this.play.value)) return this.flush();
    const left = `${id} ${this.version.value + 1}`;
    leftGames.update((games) => [...games, left].slice(-MOST_LEFT_GAMES));
    await this.queue.push({ text: "pause", at: Date.now(), stopsClock: true }, true);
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
    const listeners = new AbortController();
    const isSeen = signal(!document.hidden);
    const noteVisibility = () => {
      isSeen.value = !document.hidden;
      if (document.hidden) this.leave();
    };
    addEventListener("focus", this.catchUp, listeners);
    addEventListener("blur", this.flush, listeners);
    document.addEventListener("visibilitychange", noteVisibility, listeners);
    const stops = [
      () => listeners.abort(),
      // Another tab may be the one that left, while this one shows the game.
      effect(() => {
        const isBack = isSeen.value && this.wasLeft.value && this.play.value.paused;
        if (isBack) untracked(() => this.act("resume"));
      }),
      onRefresh(this.catchUp),
      watchSavedGame(this.game.value.id, () => this.queue.follow()),
      this.queue.local.subscribe(() => this.setClock()),
      // The server hears of an auto complete at once, so its animation is not in the time.
      effect(() => {
        const isDue = preferences.value.auto_complete && this.canFinish.value;
        if (isDue) untracked(() => this.act("finish"));
      }),
      // The login may have ended. The login page redirects away until `me` says so.
      effect(() => {
        if (this.queue.failure.value === "not-owner") refreshMe().catch(() => {});
      }),
    ];
    this.queue.send();
    return () => {
      for (const stop of stops) stop();
      this.leave().finally(() => {
        this.queue.close();
        sendSavedActions();
      });
    };
  }

  private setClock(): void {
    untracked(() => {
      const { elapsedMs, running } = clockOf(this.queue.local.value);
      this.clock.sync(elapsedMs, running);
    });
  }
}
