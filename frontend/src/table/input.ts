import { t } from "@lingui/core/macro";
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { cardName, cardSign } from "../cards/names";
import type { Card } from "../rules/cards";
import { autoplayTarget, type Move, type Target, targetsFrom } from "../rules/moves";
import { cardAt, findCard, type Position, pileAt, type Spot } from "../rules/position";
import { playSound, shake } from "./effects";
import { countMove, isLearning, whyRefused } from "./refusals";
import { announce, targetsReading } from "./speech";

/** The state of a move in progress: what is held, aimed at or fanned out. The pointer and the keyboard both act through it. */
export class Input {
  /** The lead card of what is picked up, and whether it follows a pointer. */
  readonly held = signal<{ card: Card; dragged: boolean } | null>(null);
  /** Where a drop would go now. */
  readonly aim = signal<Target | null>(null);
  readonly fanned = signal<number | null>(null);
  /** The pile whose top card is pointed at or pressed. */
  readonly pointed = signal<number | null>(null);
  /** Where the keyboard is. It is drawn only while the keyboard is in use. */
  readonly cursor = signal<Spot>({ pile: 0, index: Number.POSITIVE_INFINITY });
  readonly showsCursor = signal(false);
  /** The face-up cards' elements, for what must be drawn without a render. */
  readonly elements = new Map<Card, HTMLElement>();
  /** Why the last move was refused. It is shown for as long as no card has moved. */
  readonly refusal = signal<string | null>(null);
  private lastRefused: string | null = null;
  onMove?: (move: Move) => void;

  readonly heldSpot = computed(() => {
    const held = this.held.value;
    return held && findCard(this.position.value, held.card);
  });
  /** What is held but lies still. A drag leaves this alone, so starting one renders no card. */
  readonly selected = computed(() => (this.held.value?.dragged ? null : this.heldSpot.value));
  readonly targets = computed(() => {
    const spot = this.heldSpot.value;
    return spot ? targetsFrom(this.position.value, spot) : [];
  });
  /** The cursor, kept on a face-up card as its pile changes. */
  readonly cursorSpot = computed((): Spot => {
    const { pile, index } = this.cursor.value;
    const { cards, down } = pileAt(this.position.value, pile);
    return { pile, index: Math.max(Math.min(index, cards.length - 1), down) };
  });

  constructor(readonly position: ReadonlySignal<Position>) {}

  /** The elements of the card at a spot and of all that lies on it. */
  elementsFrom({ pile, index }: Spot): HTMLElement[] {
    const { cards } = pileAt(this.position.value, pile);
    return cards.slice(index).flatMap((card) => this.elements.get(card) ?? []);
  }

  isHolding(card: Card): boolean {
    return this.held.peek()?.card === card || this.elements.get(card)?.dataset.lifted !== undefined;
  }

  /** Plays a card to where a click sends it. */
  autoplay(spot: Spot): Target | null {
    const target = autoplayTarget(this.position.value, spot);
    if (target !== null) this.send(spot, target);
    // A King that a click leaves on its finished run can still be dragged, so it does not shake.
    else this.refuseIfFixed(spot);
    return target;
  }

  pickUp(spot: Spot): void {
    const card = cardAt(this.position.value, spot);
    this.held.value = null;
    if (this.refuseIfFixed(spot) || !card) return;
    batch(() => {
      this.held.value = { card, dragged: false };
      this.fanned.value = null;
    });
    announce(`${t`Picked up: ${{ card: cardName(card) }}.`} ${targetsReading(this.targets.value)}`);
  }

  /** Moves a card to a target if the rules allow it. */
  send(spot: Spot, target: Target): boolean {
    const card = cardAt(this.position.value, spot);
    if (!card) return false;
    if (!targetsFrom(this.position.value, spot).includes(target)) {
      this.refuse(spot, target);
      return false;
    }
    this.release();
    countMove(this.position.value.variant);
    this.onMove?.({ card, target });
    return true;
  }

  /** Shakes a card that has nowhere to go, and tells whether it did. */
  refuseIfFixed(spot: Spot): boolean {
    const isFixed = !targetsFrom(this.position.value, spot).length;
    if (isFixed) this.refuse(spot);
    return isFixed;
  }

  release(): void {
    batch(() => {
      this.held.value = null;
      this.aim.value = null;
      this.fanned.value = null;
      this.pointed.value = null;
    });
  }

  forgetRefusal(): void {
    this.refusal.value = null;
    this.lastRefused = null;
  }

  private refuse(spot: Spot, target?: Target): void {
    const position = this.position.value;
    const isCard = cardAt(position, spot) !== null;
    if (!isCard && spot.index >= pileAt(position, spot.pile).down) return;
    if (isCard) shake(this.elementsFrom(spot));
    playSound("refuse");
    // A screen reader cannot show the shake, so it always gives the reason.
    announce(whyRefused(position, spot, cardName, target));
    const why = whyRefused(position, spot, cardSign, target);
    // Someone who tries the same move again wants the reason, however much they have played.
    this.refusal.value = isLearning(position.variant) || why === this.lastRefused ? why : null;
    this.lastRefused = why;
  }
}
