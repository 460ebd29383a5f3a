import { cardAt, pileAt, type Spot } from "../rules/position";
import { preferences } from "../session/preferences";
import { Drag } from "./drag";
import { contains, distance, type Point } from "./geometry";
import type { Hand } from "./hand";
import { spotAt, targetAt } from "./hits";
import type { Layout } from "./layout";

/** A hurried tap slides a little. Within these it is still a tap. */
const SLIP = { px: 18, ms: 200 };
/** A click this soon after cards moved under the pointer was meant for what lay there before. */
const REPEAT = { px: 12, ms: 450, clicks: 2 };
/** Holding a card this long to see what fits on it does not also play it. */
const LONG_PRESS_MS = 450;
const HOVER_MS = 160;

interface Moment extends Point {
  time: number;
}

/** Turns mouse, pen and touch into taps, drags and hovers on the table. */
export class Pointer {
  private press: (Moment & { id: number; spot: Spot | null }) | null = null;
  private drag: Drag | null = null;
  private lastShift: (Moment & { repeats: number }) | null = null;
  private hover: { pile: number; timer: number } | null = null;
  private hovered: Point = { x: 0, y: 0 };
  private corner: Point = { x: 0, y: 0 };

  constructor(
    private readonly hand: Hand,
    private readonly layout: () => Layout,
  ) {}

  down(event: PointerEvent, table: HTMLElement): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.cancel();
    this.corner = table.getBoundingClientRect();
    this.hand.showsCursor.value = false;
    const at = this.locate(event);
    const { fan } = this.layout();
    if (fan && !contains(fan.tray, at)) {
      this.hand.fanned.value = null;
      return;
    }

    const spot = spotAt(this.layout(), at);
    const isPlacing = targetAt(this.layout(), at, this.hand.targets.value) !== null;
    if (spot && !isPlacing && this.needsFan(spot)) {
      if (!this.isRepeat(at)) this.fan(spot.pile, at);
      return;
    }
    table.setPointerCapture(event.pointerId);
    this.press = { ...at, id: event.pointerId, spot };
    this.point(spot);
    const card = spot && this.hand.onMove && cardAt(this.hand.position.value, spot);
    if (card) this.drag = new Drag(this.hand, this.layout, card, spot, at);
  }

  move(event: PointerEvent, table: HTMLElement): void {
    const { press } = this;
    if (!press && event.pointerType !== "touch" && !event.buttons) {
      this.corner = table.getBoundingClientRect();
      this.hoverAt(this.locate(event));
    }
    if (press?.id === event.pointerId) this.drag?.follow(this.locate(event));
  }

  up(event: PointerEvent): void {
    const { press, drag, hand } = this;
    if (press?.id !== event.pointerId) return;
    const at = this.locate(event);
    drag?.follow(at);
    const target = drag?.target ?? null;
    const heldMs = at.time - press.time;
    const wasLooking = hand.pointed.value !== null && heldMs > LONG_PRESS_MS;
    const slipped = heldMs < SLIP.ms && distance(at, press) < SLIP.px;
    this.cancel();
    if (!hand.onMove) return;
    if (press.spot && target !== null) hand.send(press.spot, target);
    else if (drag?.hasStarted ? slipped : !wasLooking) this.tap(press, press.spot);
    else if (drag?.hasStarted && press.spot) hand.refuseIfFixed(press.spot);
  }

  /** Puts back whatever is being dragged. */
  cancel(): void {
    this.drag?.end();
    this.drag = null;
    this.press = null;
    this.hand.pointed.value = null;
    this.waitToFan(null);
  }

  leave(event: PointerEvent): void {
    if (event.pointerType !== "touch" && !this.press) this.hoverAt({ x: -1, y: -1 });
  }

  private tap(at: Moment, spot: Spot | null): void {
    if (this.isRepeat(at)) return;
    const { hand } = this;
    const { autoplay, select_and_place } = preferences.value;
    const held = hand.heldSpot.value;
    const target = targetAt(this.layout(), at, hand.targets.value);
    let played = false;
    if (held && target !== null) played = hand.send(held, target);
    else if (!spot || (spot.pile === held?.pile && spot.index === held.index)) hand.release();
    else if (select_and_place) hand.pickUp(spot);
    else if (autoplay) played = hand.autoplay(spot) !== null;
    else hand.refuseIfFixed(spot);
    this.lastShift = played ? { ...at, repeats: 0 } : null;
  }

  private isRepeat(at: Moment): boolean {
    const last = this.lastShift;
    if (!last || last.repeats >= REPEAT.clicks) return false;
    if (at.time - last.time > REPEAT.ms || distance(at, last) > REPEAT.px) return false;
    this.lastShift = { ...at, repeats: last.repeats + 1 };
    return true;
  }

  private hoverAt(at: Point): void {
    this.hovered = at;
    const { fan } = this.layout();
    if (fan && !contains(fan.tray, at) && this.hover?.pile === fan.pile) {
      this.hand.fanned.value = null;
    }
    const spot = spotAt(this.layout(), at);
    if (!this.layout().fan) {
      this.waitToFan(spot && !this.hand.held.value && this.needsFan(spot) ? spot.pile : null);
    }
    this.point(spot);
  }

  /** A pointer that only crosses a crowded pile does not open it. */
  private waitToFan(pile: number | null): void {
    if (pile === this.hover?.pile) return;
    clearTimeout(this.hover?.timer);
    this.hover = null;
    if (pile === null) return;
    const open = () => this.fan(pile, { ...this.hovered, time: performance.now() });
    this.hover = { pile, timer: window.setTimeout(open, HOVER_MS) };
  }

  private fan(pile: number, at: Moment): void {
    this.hand.fanned.value = pile;
    this.lastShift = { ...at, repeats: 0 };
  }

  private point(spot: Spot | null): void {
    const isShown = spot && preferences.value.show_fits && this.isTop(spot);
    this.hand.pointed.value = isShown ? spot.pile : null;
  }

  private needsFan(spot: Spot): boolean {
    const { fan, piles } = this.layout();
    return !fan && Boolean(piles[spot.pile]?.crowded) && !this.isTop(spot);
  }

  private isTop({ pile, index }: Spot): boolean {
    return index === pileAt(this.hand.position.value, pile).cards.length - 1;
  }

  private locate({ clientX, clientY, timeStamp }: PointerEvent): Moment {
    return { x: clientX - this.corner.x, y: clientY - this.corner.y, time: timeStamp };
  }
}
