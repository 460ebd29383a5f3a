import { batch, signal } from "@preact/signals";
import { isAhead, type Ledger, ledgerOf, type TakenAction } from "./ledger";
import { type Delivery, type Failure, type Game, type GameServer, MOVED_ELSEWHERE } from "./server";

const MAX_BATCH = 200;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
const LONGEST_ASKED_WAIT_MS = 60_000;
/** Another tab's actions are left to that tab for this long, in case it is still open. */
const OTHER_TAB_MS = 2000;

/** Where every tab keeps its ledgers. */
export interface LedgerStore {
  read(id: string): Ledger | undefined;
  write(ledger: Ledger): void;
}

/**
 * Sends actions until the server has them. Each request carries everything unconfirmed, and the
 * server skips what it already has, so sending again or from two tabs at once is always safe.
 */
export class SendQueue {
  readonly ledger;
  readonly failure = signal<Failure | null>(null);
  private latestRequest = 0;
  private busy = false;
  private closed = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    ledger: Ledger,
    private readonly deliver: GameServer["deliver"],
    private readonly store: LedgerStore,
    private readonly onOverruled: (detail: string) => void,
  ) {
    this.ledger = signal(ledger);
  }

  /** Takes up what another tab has stored. Where that is behind this tab, the server will judge. */
  follow(): void {
    const known = this.ledger.peek();
    const stored = this.store.read(known.game.id);
    if (!stored || !isAhead(stored, known)) return;
    batch(() => {
      if (stored.game.version > known.game.version) this.failure.value = null;
      this.ledger.value = stored;
    });
    if (!this.busy) this.sendAfter(OTHER_TAB_MS);
  }

  /** An `urgent` action does not wait for the reply to an earlier request. */
  push(action: TakenAction, urgent: boolean): void {
    const ledger = this.ledger.value;
    this.keep({ ...ledger, actions: [...ledger.actions, action] });
    if (urgent || !this.busy) this.send();
  }

  /** Takes a game fetched apart from the queue, unless it is older or actions are waiting. */
  adopt(game: Game): void {
    this.follow();
    const { game: known, actions } = this.ledger.value;
    if (actions.length || game.version < known.version) return;
    this.settle(game, []);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  /** Settles once everything is confirmed, or a request has failed. */
  async send(): Promise<void> {
    const ledger = this.ledger.value;
    const { game, actions } = ledger;
    clearTimeout(this.timer);
    this.busy = actions.length > 0;
    if (!this.busy || this.closed) return;
    const request = ++this.latestRequest;
    const sent = actions.slice(0, MAX_BATCH);
    const delivery = await this.deliver(game, sent);
    if (this.closed) return;

    this.follow();
    const isExact =
      delivery.outcome === "accepted" && delivery.game.version === game.version + sent.length;
    if (isExact) this.confirm(delivery.game);
    // Anything else about an overtaken request will be told by the one that overtook it.
    if (request !== this.latestRequest) return;
    const isWaiting = this.ledger.value.actions.length > 0;
    if (delivery.outcome === "failed" && isWaiting) return this.retryLater(delivery);
    // If the ledger has grown meanwhile, the surprise may be its own actions, sent by another tab.
    if (delivery.outcome !== "failed" && !isExact && this.ledger.value === ledger) {
      this.settle(delivery.game, []);
      this.onOverruled(delivery.outcome === "refused" ? delivery.detail : MOVED_ELSEWHERE);
    }
    return this.send();
  }

  private confirm(game: Game): void {
    const { game: known, actions } = this.ledger.value;
    const confirmed = game.version - known.version;
    if (confirmed > 0) this.settle(game, actions.slice(confirmed));
  }

  private settle(game: Game, actions: readonly TakenAction[]): void {
    this.failures = 0;
    batch(() => {
      this.keep(ledgerOf(game, actions));
      this.failure.value = null;
    });
  }

  private keep(ledger: Ledger): void {
    this.store.write(ledger);
    this.ledger.value = ledger;
  }

  private retryLater({ failure, retryAfterMs }: Delivery & { outcome: "failed" }): void {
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
