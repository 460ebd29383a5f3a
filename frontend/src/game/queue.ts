/** Keeps unconfirmed actions on the device, and sends them until the server has them. */

import { batch, signal } from "@preact/signals";
import { awaitsTurnedCard } from "../rules/position";
import { currentAccount } from "../session/me";
import { forget, keysStartingWith, recall, remember, watch } from "../session/storage";
import { toast } from "../ui/Toasts";
import {
  deliver,
  type Failure,
  type GameServer,
  MAX_BATCH,
  MOVED_ELSEWHERE,
  type SendResult,
} from "./server";
import {
  applyAction,
  type Game,
  isAhead,
  isRunning,
  type LocalGame,
  localGameOf,
  type Play,
  playOf,
  type TakenAction,
} from "./state";

/** Short enough that a league sees a move within about 5 s. */
const WAIT_MS = 4500;
const NEAR_DEADLINE_MS = 30_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
const LONGEST_ASKED_WAIT_MS = 60_000;
/** Another tab's actions are left to that tab for this long, in case it is still open. */
const OTHER_TAB_MS = WAIT_MS + 2000;

/** Whether the action that leads from `before` to `after` is sent at once. Any other waits. */
export function isUrgent(local: LocalGame, before: Play, after: Play, now: number): boolean {
  const { mode, timed, ms_left } = local.game;
  // A game stored by 2.0.0 has no `ms_left` until its next reply.
  const isNearDeadline = local.receivedAt + (ms_left ?? 0) - now < NEAR_DEADLINE_MS;
  return (
    awaitsTurnedCard(after.position) ||
    !isRunning(before) ||
    !isRunning(after) ||
    (timed && (mode === "race" || isNearDeadline)) ||
    // Its server is on the device, so waiting would save nothing.
    mode === "offline"
  );
}

/** Where every tab keeps its games. */
interface GameStore {
  read(id: string): LocalGame | undefined;
  write(local: LocalGame): void;
}

/**
 * Sends actions until the server has them. Each request carries everything unconfirmed, and the
 * server skips what it already has, so sending again or from two tabs at once is always safe.
 */
export class SendQueue {
  readonly local;
  readonly failure = signal<Failure | null>(null);
  /** A request is under way, or has failed and will be tried again. */
  readonly isSending = signal(false);
  private latestRequest = 0;
  private lastSent?: TakenAction;
  private closed = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    local: LocalGame,
    private readonly deliver: GameServer["deliver"],
    private readonly store: GameStore,
    private readonly onRefused: (detail: string) => void,
  ) {
    this.local = signal(local);
  }

  /** Switches to another tab's stored copy, if that is ahead of this tab's. */
  follow(): void {
    const known = this.local.peek();
    const stored = this.store.read(known.game.id);
    if (!stored || !isAhead(stored, known)) return;
    batch(() => {
      if (stored.game.version > known.game.version) this.failure.value = null;
      this.local.value = stored;
    });
    if (!this.isSending.peek()) this.sendAfter(OTHER_TAB_MS);
  }

  /** An `urgent` action leaves at once, even ahead of the reply to an earlier request. */
  async push(action: TakenAction, urgent: boolean): Promise<void> {
    const local = this.local.value;
    this.keep({ ...local, actions: [...local.actions, action] });
    if (urgent) await this.send();
    else if (!this.isSending.peek()) this.sendWhenDue();
  }

  /** Sends at once any action that has not left yet. */
  async flush(): Promise<void> {
    if (this.local.peek().actions.at(-1) !== this.lastSent) await this.send();
  }

  /** Takes a game fetched apart from the queue, unless it is older or actions are waiting. */
  adopt(game: Game): void {
    this.follow();
    const { game: known, actions } = this.local.value;
    if (actions.length || game.version < known.version) return;
    // The stored copy goes when its player's login ends, and an open table must not bring it back.
    if (this.store.read(game.id)) this.settle(game, []);
    else this.local.value = localGameOf(game);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  /** Settles once the actions taken so far are confirmed, or a request has failed. */
  async send(): Promise<void> {
    const local = this.local.peek();
    const { game, actions } = local;
    clearTimeout(this.timer);
    this.lastSent = actions.at(-1);
    this.isSending.value = actions.length > 0;
    if (!actions.length || this.closed) return;
    const request = ++this.latestRequest;
    const sent = actions.slice(0, MAX_BATCH);
    const delivery = await this.deliver(game, sent);
    if (this.closed) return;

    this.follow();
    const isExact =
      delivery.outcome === "accepted" && delivery.game.version === game.version + sent.length;
    if (isExact) this.confirm(delivery.game);
    // A later request is under way, and its reply will report any failure or refusal.
    if (request !== this.latestRequest) return;
    const isWaiting = this.local.value.actions.length > 0;
    if (delivery.outcome === "failed" && isWaiting) return this.retryLater(delivery);
    // If actions were added meanwhile, the unexpected version may be those, sent by another tab.
    if (delivery.outcome !== "failed" && !isExact && this.local.value === local) {
      this.settle(delivery.game, []);
      this.onRefused(delivery.outcome === "refused" ? delivery.detail : MOVED_ELSEWHERE);
    }
    if (!isExact || sent.length < actions.length) return this.send();
    this.isSending.value = false;
    this.sendWhenDue();
  }

  /** The wait counts from the oldest action. It is no longer if the device's clock is put back. */
  private sendWhenDue(): void {
    const [oldest] = this.local.peek().actions;
    if (oldest) this.sendAfter(WAIT_MS - Math.max(Date.now() - oldest.at, 0));
  }

  private confirm(game: Game): void {
    const { game: known, actions } = this.local.value;
    const confirmed = game.version - known.version;
    if (confirmed > 0) this.settle(game, actions.slice(confirmed));
  }

  private settle(game: Game, actions: readonly TakenAction[]): void {
    this.failures = 0;
    batch(() => {
      this.keep(localGameOf(game, actions));
      this.failure.value = null;
    });
  }

  private keep(local: LocalGame): void {
    this.store.write(local);
    this.local.value = local;
  }

  private retryLater({ failure, retryAfterMs }: SendResult & { outcome: "failed" }): void {
    this.failure.value = failure;
    const backoff = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    const wait = Math.min(retryAfterMs || backoff, LONGEST_ASKED_WAIT_MS);
    // The jitter keeps every player from returning at once after an outage.
    this.sendAfter(wait * (1 + Math.random() / 4));
  }

  private sendAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), ms);
  }
}

const KEY = "game.";
/** The first release kept every game under this key, and its actions without their times. */
const FIRST_RELEASE_KEY = "games";
/** These are kept only so that they can be reloaded offline. */
const MOST_CONFIRMED_GAMES = 5;
/** Actions for a game that is gone can never be sent, so the oldest are dropped. */
const MOST_UNSENT_GAMES = 20;

/** Its account is null for a guest's game, and absent up to 2.0.0. */
type SavedGame = LocalGame & { readonly account?: number | null };

export const savedGames = {
  read: (id: string) => (recall(KEY + id) as SavedGame | null) ?? undefined,
  write(local: LocalGame): void {
    const account = savedGames.read(local.game.id)?.account ?? currentAccount();
    remember(KEY + local.game.id, { ...local, account });
  },
};

export function watchSavedGame(id: string, check: () => void): () => void {
  return watch(KEY + id, check);
}

/** Newest first. */
export function allSavedGames(): SavedGame[] {
  const games = keysStartingWith(KEY).flatMap((key) => (recall(key) as SavedGame | null) ?? []);
  return games.sort((a, b) => b.receivedAt - a.receivedAt);
}

export function dropOldGames(confirmedToKeep = MOST_CONFIRMED_GAMES): void {
  const games = allSavedGames();
  const old = [
    ...games.filter(({ actions }) => !actions.length).slice(confirmedToKeep),
    ...games.filter(({ actions }) => actions.length).slice(MOST_UNSENT_GAMES),
  ];
  for (const { game } of old) forget(KEY + game.id);
}

/** Values for the fields that release 1 did not store. The server's next reply replaces them. */
function fieldsAddedSince({ timed }: Game): Partial<Game> {
  const counts = { breaks: 0, max_breaks: 0, how_far: 0, furthest: 0 };
  return { ...counts, may_resign: !timed, may_get_help: true, offline: false };
}

export function convertFirstReleaseGames(): void {
  const found: Record<string, { game: Game; actions: string[] }> = Object(
    recall(FIRST_RELEASE_KEY),
  );
  for (const { game: old, actions } of Object.values(found)) {
    const game = { ...old, ...fieldsAddedSince(old) };
    let play = playOf(game);
    const taken = actions.map((text) => {
      play = applyAction(play, text) ?? play;
      return { text, at: Date.now(), stopsClock: !isRunning(play) };
    });
    const [local, known] = [localGameOf(game, taken), savedGames.read(game.id)];
    if (!known || isAhead(local, known)) savedGames.write(local);
  }
  forget(FIRST_RELEASE_KEY);
}

/** Tries once to send every game's unsent actions. An open table retries its own. */
export function sendSavedActions(): void {
  const lasting: GameServer["deliver"] = (game, actions) => deliver(game, actions, true);
  for (const local of allSavedGames()) {
    const queue = new SendQueue(local, lasting, savedGames, toast);
    queue.send().finally(() => queue.close());
  }
}
