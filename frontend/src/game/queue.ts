import { batch, signal } from "@preact/signals";
import { type Delivery, type Game, MOVED_ELSEWHERE, type Trouble } from "./server";

export const MAX_BATCH = 200;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

/** The last game that the server confirmed, and the actions taken since. */
export interface Ledger {
  readonly game: Game;
  readonly actions: readonly string[];
}

type Courier = (game: Game, actions: string[]) => Promise<Delivery>;

/**
 * Sends actions until the server has them. Each request carries everything unconfirmed, and the
 * server skips what it already has, so sending again or sending twice at once is always safe.
 */
export class SendQueue {
  readonly ledger;
  readonly trouble = signal<Trouble | null>(null);
  private latestRequest = 0;
  private busy = false;
  private closed = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    ledger: Ledger,
    private readonly courier: Courier,
    private readonly onOverruled: (detail: string) => void,
  ) {
    this.ledger = signal(ledger);
  }

  /** An `urgent` action does not wait for the reply to an earlier request. */
  push(action: string, urgent: boolean): void {
    const { game, actions } = this.ledger.value;
    this.ledger.value = { game, actions: [...actions, action] };
    if (urgent || !this.busy) this.send();
  }

  /** Takes a game fetched apart from the queue, unless it is older or actions are waiting. */
  adopt(game: Game): void {
    const { game: known, actions } = this.ledger.value;
    if (actions.length || game.version < known.version) return;
    this.settle(game, []);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  async send(): Promise<void> {
    const { game, actions } = this.ledger.value;
    if (!actions.length || this.closed) return;
    clearTimeout(this.timer);
    this.busy = true;
    const request = ++this.latestRequest;
    const sent = actions.slice(0, MAX_BATCH);
    const delivery = await this.courier(game, sent);
    if (this.closed) return;

    const isExact =
      delivery.outcome === "accepted" && delivery.game.version === game.version + sent.length;
    if (isExact) this.confirm(delivery.game);
    // Anything else about an overtaken request will be told by the one that overtook it.
    if (request !== this.latestRequest) return;
    if (delivery.outcome === "failed") return this.retryLater(delivery);
    if (!isExact) this.overrule(delivery);
    this.busy = false;
    this.send();
  }

  private confirm(game: Game): void {
    const { game: known, actions } = this.ledger.value;
    const confirmed = game.version - known.version;
    if (confirmed > 0) this.settle(game, actions.slice(confirmed));
  }

  private overrule(delivery: Delivery & { game: Game }): void {
    this.settle(delivery.game, []);
    this.onOverruled(delivery.outcome === "refused" ? delivery.detail : MOVED_ELSEWHERE);
  }

  private settle(game: Game, actions: readonly string[]): void {
    this.failures = 0;
    batch(() => {
      this.ledger.value = { game, actions };
      this.trouble.value = null;
    });
  }

  private retryLater({ trouble, retryAfterMs }: Delivery & { outcome: "failed" }): void {
    this.trouble.value = trouble;
    const backoff = FIRST_RETRY_MS * 2 ** this.failures++;
    const wait = Math.min(retryAfterMs || backoff, LONGEST_RETRY_MS);
    // The jitter keeps every player from returning at once after an outage.
    this.timer = setTimeout(() => this.send(), wait * (1 + Math.random() / 4));
  }
}
