import { INDEX_STRIP } from "../cards/metrics";
import { suitOf } from "../rules/cards";
import { FOUNDATION, type Move } from "../rules/moves";
import type { Pile, Position, Spot } from "../rules/position";
import {
  clamp,
  easyStep,
  edgeMargin,
  type Geometry,
  type Point,
  pileCorner,
  type Rect,
  type Size,
} from "./geometry";

export interface Place extends Point {
  /** How much of the card's height is left uncovered. */
  showing: number;
}

export interface PileLayout {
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

/** In pixels: the least step that a finger can pick at all, and the step in a fan. */
const LEAST_STEP = 14;
const FAN_STEP = 24;

export function layOut(
  measured: Geometry,
  area: Size,
  position: Position,
  fanned: number | null,
): Layout {
  const geometry = lowered(measured, area, position);
  const piles = position.piles.map((pile, at) => stack(geometry, area, pile, at));
  const layout = { ...geometry, area, piles, fan: null };
  const pile = fanned !== null && piles[fanned]?.crowded && position.piles[fanned];
  return pile ? fanOut(layout, pile, fanned) : layout;
}

/** Takes up the table's slack, as far as leaves the longest pile easy to pick from. */
function lowered(geometry: Geometry, area: Size, { piles }: Position): Geometry {
  const { card, origin, foundations, slack } = geometry;
  const spans = piles.map(
    ({ cards, down }) => down * thinStep(card) + (cards.length - down - 1) * easyStep(card),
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
  const readable = Math.max(LEAST_STEP, height * INDEX_STRIP * 0.4);
  return { places, crowded: cards.length - down > 1 && upStep < readable };
}

/** Spreads a pile's face-up cards over as many columns as they need, on a tray above the rest. */
function fanOut(layout: Layout, { cards, down }: Pile, pile: number): Layout {
  const { card, pitch, area } = layout;
  const padding = edgeMargin(card);
  const step = Math.max(FAN_STEP, card.height * 0.28);
  const count = cards.length - down;
  const mostRows = Math.max(Math.floor((area.height - card.height - 3 * padding) / step), 0) + 1;
  const columns = Math.min(Math.ceil(count / mostRows), Math.floor(area.width / pitch));
  const rows = Math.ceil(count / columns);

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
export function landingOf(layout: Layout, { card, target }: Move): Point {
  if (target === FOUNDATION) return layout.foundations[suitOf(card)] ?? layout.origin;
  return layout.piles[target]?.places.at(-1) ?? pileCorner(layout, target);
}

/** What a card's index is shrunk by, so that rank and suit both show however tight its pile. */
export function indexScale({ card }: Layout, { showing }: Place): number {
  return Math.min(1, showing / (card.height * INDEX_STRIP));
}
