import { batch } from "@preact/signals";
import type { Card } from "../rules/cards";
import type { Target } from "../rules/moves";
import type { Spot } from "../rules/position";
import type { Point } from "./geometry";
import type { Hand } from "./hand";
import { dropTarget } from "./hits";
import { type Layout, placeOf } from "./layout";

/** Cards following a pointer. Events only record where it is, and one frame callback draws. */
export class Drag {
  private readonly elements: HTMLElement[];
  /** Where on the lead card the pointer took hold. */
  private readonly grip: Point;
  private corner: Point;
  private frame = 0;

  constructor(
    private readonly hand: Hand,
    private readonly layout: () => Layout,
    readonly card: Card,
    private readonly spot: Spot,
    from: Point,
  ) {
    this.elements = hand.elementsFrom(spot);
    this.corner = placeOf(layout(), spot);
    this.grip = { x: from.x - this.corner.x, y: from.y - this.corner.y };
    batch(() => {
      hand.release();
      hand.held.value = { card, dragged: true };
    });
  }

  get target(): Target | null {
    return dropTarget(this.layout(), this.corner, this.hand.targets.value);
  }

  follow({ x, y }: Point): void {
    this.corner = { x: x - this.grip.x, y: y - this.grip.y };
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  /** Lets go. The offset eases away as the cards glide to wherever they now belong. */
  end(): void {
    cancelAnimationFrame(this.frame);
    for (const element of this.elements) element.style.translate = "";
  }

  private draw(): void {
    this.frame = 0;
    const rest = placeOf(this.layout(), this.spot);
    const offset = `${this.corner.x - rest.x}px ${this.corner.y - rest.y}px`;
    for (const element of this.elements) element.style.translate = offset;
    this.hand.aim.value = this.target;
  }
}
