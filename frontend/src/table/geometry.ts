import { CARD_ASPECT, INDEX_STRIP } from "../cards/metrics";
import { SUITS } from "../rules/cards";
import { PILE_COUNT } from "../rules/position";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

/** Where the table's fixed places are. Nothing here depends on the cards in play. */
export interface Geometry {
  card: Size;
  /** From one pile's left edge to the next one's. */
  pitch: number;
  /** The first pile's corner. */
  origin: Point;
  foundations: Point[];
  /** The most that shows of a covered card, face up and face down. */
  loosest: { up: number; down: number };
  /** How far down everything may lie, towards the thumb, while no pile needs the room. */
  slack: number;
}

/** Cards are as large as lets a pile of this many show every index at full size. */
const ROOMY_PILE = 20;
const SMALLEST_CARD = 52;
const LARGEST_CARD = 132;
/** These are in card widths. */
const MARGIN = 0.13;
const NARROWEST_GAP = 0.06;
const WIDEST_GAP = 0.24;
/** The extra space that sets the foundations apart from the piles. */
const AISLE = 0.25;

/** In pixels: the step that a finger finds with ease, and steps for a table with height to spare. */
const EASY_STEP = 30;
const WIDE_STEPS = { up: 44, down: 22 };
/** The longest pile of a deal: its face-down cards, and the face-up ones that are covered. */
const DEALT = { down: 6, up: 4 };

export function easyStep({ height }: Size): number {
  return clamp(EASY_STEP, height * INDEX_STRIP + 2, height * 0.42);
}

function loosestSteps(card: Size, isTall: boolean): Geometry["loosest"] {
  const [up, down] = [easyStep(card), card.height * 0.13];
  if (!isTall) return { up, down };
  return {
    up: clamp(WIDE_STEPS.up, up, Math.max(up, card.height * 0.66)),
    down: clamp(WIDE_STEPS.down, down, card.height / 3),
  };
}

export function edgeMargin(card: Size): number {
  return Math.round(card.width * MARGIN);
}

function cardWidthFor({ width, height }: Size, columns: number, rowsAbove: number): number {
  const pileHeight = 1 + INDEX_STRIP * (ROOMY_PILE - 1);
  const byHeight = height / (pileHeight + rowsAbove) / CARD_ASPECT;
  const byWidth = width / (columns + (columns + 1) * NARROWEST_GAP);
  const byFoundations = height / SUITS.length / (CARD_ASPECT + 2 * MARGIN);
  return Math.floor(
    Math.min(byWidth, Math.max(byHeight, SMALLEST_CARD), byFoundations, LARGEST_CARD),
  );
}

/** Foundations stand beside the piles on a wide table and above them on a tall one. */
export function measureTable(size: Size, hasFoundations: boolean, leftHanded: boolean): Geometry {
  const beside = hasFoundations && size.width > size.height;
  const above = hasFoundations && !beside;
  const columns = PILE_COUNT + (beside ? 1 + AISLE : 0);
  const width = cardWidthFor(size, columns, above ? 1 : 0);
  const card = { width, height: width * CARD_ASPECT };
  const gap = Math.min((size.width - columns * width) / (columns + 1), width * WIDEST_GAP);
  const pitch = width + gap;
  const left = (size.width - columns * pitch + gap) / 2;
  const top = edgeMargin(card);
  const row = card.height + top * 1.5;

  const foundationAt = (suit: number): Point =>
    beside
      ? { x: left + (leftHanded ? 0 : columns - 1) * pitch, y: top + suit * row }
      : { x: left + (suit + (leftHanded ? 0 : PILE_COUNT - SUITS.length)) * pitch, y: top };
  const isTall = size.height > size.width;
  const loosest = loosestSteps(card, isTall);
  const y = above ? top + row : top;
  const dealtBottom = y + DEALT.down * loosest.down + DEALT.up * loosest.up + card.height;
  return {
    card,
    loosest,
    slack: isTall ? Math.max(size.height - dealtBottom, 0) / 2 : 0,
    pitch,
    origin: {
      x: left + (leftHanded ? columns - PILE_COUNT : 0) * pitch,
      y,
    },
    foundations: hasFoundations ? [...SUITS].map((_, suit) => foundationAt(suit)) : [],
  };
}

export function pileCorner({ origin, pitch }: Geometry, pile: number): Point {
  return { x: origin.x + pile * pitch, y: origin.y };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The style that puts an element's corner at a point, on whole pixels so that it stays crisp. */
export function translation({ x, y }: Point): string {
  return `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
}
