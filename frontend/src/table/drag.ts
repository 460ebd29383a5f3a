import type { Card } from "../rules/cards";
import { type Target, targetsFrom } from "../rules/moves";
import type { Spot } from "../rules/position";
import { distance, type Point, translation } from "./geometry";
import type { Hand } from "./hand";
import { dropTarget } from "./hits";
import { type Layout, placeOf } from "./layout";
import { moveMs } from "./motion";

const START_PX = 8;

/**
 * Pressed cards, which follow the pointer once it has gone far enough. Events only record where it
 * is, and a frame callback draws. Lifting the cards, moving them and lighting their places take a
 * frame each, since together they are too much for a slow phone.
 */
export class Drag {
  hasStarted = false;
  private readonly elements: HTMLElement[];
  private readonly origin: Point;
  private corner: Point;
  private frame = 0;
  private hasDrawn = false;

  constructor(
    private readonly hand: Hand,
    private readonly layout: () => Layout,
    private readonly card: Card,
    private readonly spot: Spot,
    private readonly pressed: Point,
  ) {
    this.elements = hand.elementsFrom(spot);
    this.origin = placeOf(layout(), spot);
    this.corner = this.origin;
    for (const element of this.elements) element.toggleAttribute("data-lifted", true);
  }

  get target(): Target | null {
    const targets = this.hasStarted ? targetsFrom(this.hand.position.value, this.spot) : [];
    return dropTarget(this.layout(), this.corner, targets);
  }

  follow(pointer: Point): void {
    const { origin, pressed } = this;
    if (!this.hasStarted) {
      if (distance(pointer, pressed) <= START_PX) return;
      this.hasStarted = true;
      this.hand.release();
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
      this.hand.release();
    }
    for (const element of this.elements) element.toggleAttribute("data-lifted", false);
  }

  private drawSoon(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { hand, corner } = this;
    const rest = placeOf(this.layout(), this.spot);
    this.frame = 0;
    this.shift(translation({ x: corner.x - rest.x, y: corner.y - rest.y }));
    if (this.hasDrawn) {
      hand.held.value ??= { card: this.card, dragged: true };
      hand.aim.value = this.target;
    } else {
      this.hasDrawn = true;
      this.drawSoon();
    }
  }

  private shift(offset: string): void {
    for (const { style, dataset } of this.elements) style.transform = `${dataset.rest} ${offset}`;
  }
}
