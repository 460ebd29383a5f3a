/** Mouse, pen and touch. */

import type { Card } from "../rules/cards";
import { type Target, targetsFrom } from "../rules/moves";
import { cardAt, pileAt, type Spot } from "../rules/position";
import { preferences } from "../session/preferences";
import { moveMs } from "./effects";
import type { Input } from "./input";
import {
  contains,
  distance,
  dropTarget,
  type Layout,
  type Point,
  placeOf,
  placesOn,
  spotAt,
  targetAt,
  translation,
} from "./layout";

const START_PX = 8;

/**
 * Pressed cards, which follow the pointer once it has gone far enough. Events only record where it
 * is, and a frame callback draws. Lifting the cards, moving them and lighting their places take a
 * frame each, since together they are too much for a slow phone.
 */
class Drag {
  hasStarted = false;
  private readonly elements: HTMLElement[];
  private readonly origin: Point;
  private corner: Point;
  private frame = 0;
  private hasDrawn = false;

  constructor(
    private readonly input: Input,
    private readonly layout: () => Layout,
    private readonly card: Card,
    private readonly spot: Spot,
    private readonly pressed: Point,
  ) {
    this.elements = input.elementsFrom(spot);
    this.origin = placeOf(layout(), spot);
    this.corner = this.origin;
    for (const element of this.elements) element.toggleAttribute("data-lifted", true);
  }

  get target(): Target | null {
    const targets = this.hasStarted ? targetsFrom(this.input.position.value, this.spot) : [];
    return dropTarget(this.layout(), this.corner, targets);
  }

  /** The place that the cards are over, legal or not, unless that is where they came from. */
  get over(): Target | null {
    const layout = this.layout();
    const place = dropTarget(layout, this.corner, placesOn(layout));
    return place === this.spot.pile ? null : place;
  }

  follow(pointer: Point): void {
    const { origin, pressed } = this;
    if (!this.hasStarted) {
      if (distance(pointer, pressed) <= START_PX) return;
      this.hasStarted = true;
      this.input.release();
    }
    this.corner = { x: origin.x + pointer.x - pressed.x, y: origin.y + pointer.y - pressed.y };
    this.drawSoon();
  }

  /** Lets go. The cards glide to wherever they now belong, and stay above the rest until there. */
  end(): void {
    cancelAnimationFrame(this.frame);
    if (this.hasStarted) {
      for (const element of this.elements) {
        const { zIndex } = getComputedStyle(element);
        element.animate({ zIndex: [zIndex, zIndex] }, moveMs.value);
      }
      this.shift("");
      this.input.release();
    }
    for (const element of this.elements) element.toggleAttribute("data-lifted", false);
  }

  private drawSoon(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { input, corner } = this;
    const rest = placeOf(this.layout(), this.spot);
    this.frame = 0;
    this.shift(translation({ x: corner.x - rest.x, y: corner.y - rest.y }));
    if (this.hasDrawn) {
      input.held.value ??= { card: this.card, dragged: true };
      input.aim.value = this.target;
    } else {
      this.hasDrawn = true;
      this.drawSoon();
    }
  }

  private shift(offset: string): void {
    for (const { style, dataset } of this.elements) style.transform = `${dataset.rest} ${offset}`;
  }
}

/** A hurried tap slides a little. Within these it is still a tap. */
const SLIP = { px: 18, ms: 200 };
/** A click this soon after a move, in the same place, is part of a double click and is ignored. */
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
    private readonly input: Input,
    private readonly layout: () => Layout,
  ) {}

  down(event: PointerEvent, table: HTMLElement): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.cancel();
    this.corner = table.getBoundingClientRect();
    this.input.showsCursor.value = false;
    const at = this.locate(event);
    const { fan } = this.layout();
    if (fan && !contains(fan.tray, at)) {
      this.input.fanned.value = null;
      return;
    }

    const spot = spotAt(this.layout(), at);
    const isPlacing = targetAt(this.layout(), at, this.input.targets.value) !== null;
    if (spot && !isPlacing && this.needsFan(spot)) {
      if (!this.isRepeat(at)) this.fan(spot.pile, at);
      return;
    }
    table.setPointerCapture(event.pointerId);
    this.press = { ...at, id: event.pointerId, spot };
    this.point(spot);
    const card = spot && this.input.onMove && cardAt(this.input.position.value, spot);
    if (card) this.drag = new Drag(this.input, this.layout, card, spot, at);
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
    const { press, drag, input } = this;
    if (press?.id !== event.pointerId) return;
    const at = this.locate(event);
    drag?.follow(at);
    const target = drag?.target ?? null;
    const over = drag?.over ?? null;
    const heldMs = at.time - press.time;
    const wasLooking = input.pointed.value !== null && heldMs > LONG_PRESS_MS;
    const slipped = heldMs < SLIP.ms && distance(at, press) < SLIP.px;
    this.cancel();
    if (!input.onMove) return;
    if (press.spot && target !== null) input.send(press.spot, target);
    else if (drag?.hasStarted ? slipped : !wasLooking) this.tap(press, press.spot);
    else if (drag?.hasStarted && press.spot) {
      if (over === null) input.refuseIfFixed(press.spot);
      else input.send(press.spot, over);
    }
  }

  /** Puts back whatever is being dragged. */
  cancel(): void {
    this.drag?.end();
    this.drag = null;
    this.press = null;
    this.input.pointed.value = null;
    this.waitToFan(null);
  }

  leave(event: PointerEvent): void {
    if (event.pointerType !== "touch" && !this.press) this.hoverAt({ x: -1, y: -1 });
  }

  private tap(at: Moment, spot: Spot | null): void {
    if (this.isRepeat(at)) return;
    const { input } = this;
    const { autoplay, select_and_place } = preferences.value;
    const held = input.heldSpot.value;
    const target = targetAt(this.layout(), at, placesOn(this.layout()));
    // A tap on another card that can move, and is no place for the held one, picks that up instead.
    const isPlacing =
      target !== null &&
      target !== held?.pile &&
      (input.targets.value.includes(target) ||
        !spot ||
        !targetsFrom(input.position.value, spot).length);
    let played = false;
    if (held && isPlacing) played = input.send(held, target);
    else if (!spot || (spot.pile === held?.pile && spot.index === held.index)) input.release();
    else if (select_and_place) input.pickUp(spot);
    else if (autoplay) played = input.autoplay(spot) !== null;
    else input.refuseIfFixed(spot);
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
      this.input.fanned.value = null;
    }
    const spot = spotAt(this.layout(), at);
    if (!this.layout().fan) {
      this.waitToFan(spot && !this.input.held.value && this.needsFan(spot) ? spot.pile : null);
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
    this.input.fanned.value = pile;
    this.lastShift = { ...at, repeats: 0 };
  }

  private point(spot: Spot | null): void {
    const isShown = spot && preferences.value.show_fits && this.isTop(spot);
    this.input.pointed.value = isShown ? spot.pile : null;
  }

  private needsFan(spot: Spot): boolean {
    const { fan, piles } = this.layout();
    return !fan && Boolean(piles[spot.pile]?.crowded) && !this.isTop(spot);
  }

  private isTop({ pile, index }: Spot): boolean {
    return index === pileAt(this.input.position.value, pile).cards.length - 1;
  }

  private locate({ clientX, clientY, timeStamp }: PointerEvent): Moment {
    return { x: clientX - this.corner.x, y: clientY - this.corner.y, time: timeStamp };
  }
}
