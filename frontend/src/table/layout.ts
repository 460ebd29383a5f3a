/** Where each card lies on a table of a given size, and which card or pile is at a point. */

import { CARD_ASPECT, INDEX_STRIP, LARGE_INDEX_STRIP } from "../cards/shapes";
import { SUITS, suitOf } from "../rules/cards";
import { FOUNDATION, type Move, type Target } from "../rules/moves";
import { PILE_COUNT, type Pile, type Position, type Spot } from "../rules/position";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

type Rect = Point & Size;

/** A card's corner. With a `scale`, the card is shrunk about its middle. */
type Corner = Point & { scale?: number };

/** Where the table's fixed places are. Nothing here depends on the cards in play. */
interface Geometry {
  card: Size;
  /** How much of a card must show for its index to have its full size. */
  strip: number;
  /** From one pile's left edge to the next one's. */
  pitch: number;
  /** The first pile's corner. */
  origin: Point;
  foundations: Corner[];
  /** The most that shows of a covered card, face up and face down. */
  loosest: { up: number; down: number };
  /** How far down everything may lie, towards the thumb, while no pile needs the room. */
  slack: number;
}

/** Cards are as large as lets a pile of this many show every index in full, or so many pixels. */
const ROOMY_PILE = 20;
const ROOMY_STEP = 23;
/** The least and the greatest width of a card, where the table's own width allows. */
const CARD_WIDTHS = { normal: [52, 132], large: [66, 180] } as const;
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

function easyStep({ height }: Size, strip: number): number {
  return clamp(EASY_STEP, strip + 2, height * 0.44);
}

function loosestSteps(card: Size, strip: number, isTall: boolean): Geometry["loosest"] {
  const [up, down] = [easyStep(card, strip), card.height * 0.13];
  if (!isTall) return { up, down };
  return {
    up: clamp(WIDE_STEPS.up, up, Math.max(up, card.height * 0.66)),
    down: clamp(WIDE_STEPS.down, down, card.height / 3),
  };
}

function edgeMargin(card: Size): number {
  return Math.round(card.width * MARGIN);
}

function cardWidthFor(size: Size, columns: number, rowsAbove: number, isLarge: boolean): number {
  const { width, height } = size;
  const [rows, covered] = [1 + rowsAbove, ROOMY_PILE - 1];
  const tallest = Math.max(
    height / (rows + covered * INDEX_STRIP),
    (height - covered * ROOMY_STEP) / rows,
  );
  const byWidth = width / (columns + (columns + 1) * NARROWEST_GAP);
  const [least, most] = CARD_WIDTHS[isLarge ? "large" : "normal"];
  const byHeight = Math.min(clamp(tallest / CARD_ASPECT, least, most), height / 3 / CARD_ASPECT);
  return Math.floor(Math.min(byWidth, byHeight));
}

/** Foundations stand beside the piles on a wide table and above them on a tall one. */
export function measureTable(
  size: Size,
  hasFoundations: boolean,
  leftHanded: boolean,
  largePrint = false,
): Geometry {
  const beside = hasFoundations && size.width > size.height;
  const above = hasFoundations && !beside;
  const columns = PILE_COUNT + (beside ? 1 + AISLE : 0);
  const width = cardWidthFor(size, columns, above ? 1 : 0, largePrint);
  const card = { width, height: width * CARD_ASPECT };
  const strip = card.height * (largePrint ? LARGE_INDEX_STRIP : INDEX_STRIP);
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
  const loosest = loosestSteps(card, strip, isTall);
  const y = above ? top + row : top;
  const dealtBottom = y + DEALT.down * loosest.down + DEALT.up * loosest.up + card.height;
  return {
    card,
    strip,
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
export function translation({ x, y, scale }: Corner): string {
  return `translate(${Math.round(x)}px, ${Math.round(y)}px)${scale ? ` scale(${scale})` : ""}`;
}

interface Place extends Point {
  /** How much of the card's height is left uncovered. */
  showing: number;
}

interface PileLayout {
  places: Place[];
  /** Too tight to read or to pick from, so it fans out on press or hover. */
  crowded: boolean;
}

export interface Layout extends Geometry {
  /** The room that the cards have. */
  area: Size;
  piles: PileLayout[];
  fan: { pile: number; tray: Rect } | null;
}

/** In pixels: the least step that a finger can pick, one that is easy to read, and that in a fan. */
const LEAST_STEP = 14;
const READABLE_STEP = 17;
const FAN_STEP = 24;

export function layOut(
  measured: Geometry,
  area: Size,
  position: Position,
  fanned: number | null,
): Layout {
  const geometry = lowered(measured, area, position);
  const piles = position.piles.map((pile, at) => stack(geometry, area, pile, at));
  const layout = { ...geometry, foundations: fitted(geometry, area), area, piles, fan: null };
  const pile = fanned !== null && piles[fanned]?.crowded && position.piles[fanned];
  return pile ? fanOut(layout, pile, fanned) : layout;
}

/** Shrinks a column of foundations that is taller than the room, as it is above a message. */
function fitted({ card, foundations }: Geometry, area: Size): Corner[] {
  const [first, last] = [foundations[0], foundations.at(-1)];
  if (!first || !last || first.y === last.y) return foundations;
  const scale = area.height / (last.y + card.height + first.y);
  if (scale >= 1) return foundations;
  const half = card.height / 2;
  return foundations.map(({ x, y }) => ({ x, y: (y + half) * scale - half, scale }));
}

/** Moves the piles down towards the thumb, as far as the longest pile allows. */
function lowered(geometry: Geometry, area: Size, { piles }: Position): Geometry {
  const { card, strip, origin, foundations, slack } = geometry;
  const spans = piles.map(
    ({ cards, down }) => down * thinStep(card) + (cards.length - down - 1) * easyStep(card, strip),
  );
  const spare = area.height - origin.y - Math.max(...spans) - card.height - edgeMargin(card);
  const lower = ({ x, y }: Point) => ({ x, y: y + Math.floor(clamp(spare, 0, slack)) });
  return { ...geometry, origin: lower(origin), foundations: foundations.map(lower) };
}

function thinStep({ height }: Size): number {
  return Math.max(2, height * 0.035);
}

/** A pile tightens as it grows: its face-down cards first, and then the rest. */
function stack(geometry: Geometry, area: Size, { cards, down }: Pile, at: number): PileLayout {
  const { height } = geometry.card;
  const { x, y } = pileCorner(geometry, at);
  const room = Math.max(area.height - y - edgeMargin(geometry.card) - height, 0);
  const covered = Math.max(cards.length - down - 1, 1);
  const { loosest } = geometry;
  const tightestDown = Math.min(thinStep(geometry.card), room / cards.length);
  const downStep = clamp((room - covered * loosest.up) / (down || 1), tightestDown, loosest.down);
  const upStep = Math.min(loosest.up, (room - down * downStep) / covered);

  const places = cards.map((_, index) => ({
    x,
    y: y + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep,
    showing: index === cards.length - 1 ? height : index < down ? downStep : upStep,
  }));
  const readable = Math.max(LEAST_STEP, Math.min(geometry.strip * 0.6, READABLE_STEP));
  return { places, crowded: cards.length - down > 1 && upStep < readable };
}

/** Spreads a pile's face-up cards over as many columns as they need, on a tray above the rest. */
function fanOut(layout: Layout, { cards, down }: Pile, pile: number): Layout {
  const { card, pitch, area } = layout;
  const padding = edgeMargin(card);
  const easy = clamp(layout.strip * 1.1, FAN_STEP, WIDE_STEPS.up);
  const count = cards.length - down;
  const room = Math.max(area.height - card.height - 3 * padding, 0);
  const mostRows = Math.floor(room / easy) + 1;
  const columns = Math.min(Math.ceil(count / mostRows), Math.floor(area.width / pitch));
  const rows = Math.ceil(count / columns);
  const step = clamp(room / Math.max(rows - 1, 1), LEAST_STEP, easy);

  const width = (columns - 1) * pitch + card.width + 2 * padding;
  const height = (rows - 1) * step + card.height + 2 * padding;
  const corner = pileCorner(layout, pile);
  const tray = {
    x: clamp(corner.x + (card.width - width) / 2, 0, area.width - width),
    y: clamp(corner.y - padding, 0, area.height - height),
    width,
    height,
  };
  const spread = cards.slice(down).map((_, at) => ({
    x: tray.x + padding + Math.floor(at / rows) * pitch,
    y: tray.y + padding + (at % rows) * step,
    showing: at === count - 1 || at % rows === rows - 1 ? card.height : step,
  }));
  const places = [...(layout.piles[pile]?.places.slice(0, down) ?? []), ...spread];
  const piles = layout.piles.with(pile, { places, crowded: true });
  return { ...layout, piles, fan: { pile, tray } };
}

/** Where the card at a spot lies. An empty pile's only spot is its slot. */
export function placeOf(layout: Layout, { pile, index }: Spot): Place {
  const slot = { ...pileCorner(layout, pile), showing: layout.card.height };
  return layout.piles[pile]?.places[index] ?? slot;
}

/** The card or slot that a move lands on. */
export function landingOf(layout: Layout, { card, target }: Move): Corner {
  if (target === FOUNDATION) return layout.foundations[suitOf(card)] ?? layout.origin;
  return layout.piles[target]?.places.at(-1) ?? pileCorner(layout, target);
}

/** What a card's index is shrunk by, so that rank and suit both show however tight its pile. */
export function indexScale({ strip }: Layout, { showing }: Place): number {
  return Math.min(1, showing / strip);
}

/** A card put back where it came from may graze a neighbour by this much and not move there. */
const GRAZE = 1 / 8;

/** The card under a point. It goes by the layout, so a card still in flight is never in the way. */
export function spotAt(layout: Layout, point: Point): Spot | null {
  const reach = (layout.pitch - layout.card.width) / 2;
  for (const [pile, { places }] of layout.piles.entries()) {
    if (layout.fan && layout.fan.pile !== pile) continue;
    const index = places.findLastIndex(({ x, y }) =>
      contains({ x: x - reach, y, width: layout.pitch, height: layout.card.height }, point),
    );
    if (index >= 0) return { pile, index };
  }
  return null;
}

/** Every place on the table, whether or not a card can go there. */
export function placesOn({ foundations, piles }: Layout): Target[] {
  return foundations.length ? [FOUNDATION, ...piles.keys()] : [...piles.keys()];
}

/** A pile's whole column, or all four foundations. */
function zoneOf(layout: Layout, target: Target): Rect {
  const { card, area, foundations, origin } = layout;
  if (target !== FOUNDATION) {
    return { ...pileCorner(layout, target), width: card.width, height: area.height * 2 };
  }
  const [first = origin] = foundations;
  const last = foundations.at(-1) ?? origin;
  return { ...first, width: last.x - first.x + card.width, height: last.y - first.y + card.height };
}

export function targetAt(layout: Layout, point: Point, targets: Target[]): Target | null {
  return targets.find((target) => contains(zoneOf(layout, target), point)) ?? null;
}

function overlap(a: Rect, b: Rect): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** The one of `targets` that a card with its corner at `corner` overlaps most. */
export function dropTarget(layout: Layout, corner: Point, targets: Target[]): Target | null {
  const card = { ...corner, ...layout.card };
  let best: Target | null = null;
  let most = card.width * card.height * GRAZE;
  for (const target of targets) {
    const shared = overlap(card, zoneOf(layout, target));
    if (shared > most) [best, most] = [target, shared];
  }
  return best;
}
