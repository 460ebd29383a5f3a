import { suitPath } from "./suits";

interface Layout {
  /** How far below the centre each pip of the side columns lies. */
  sides: number[];
  middle: number[];
  scale: number;
}

const LAYOUTS: Record<string, Layout> = {
  2: { sides: [], middle: [-23, 23], scale: 1.55 },
  3: { sides: [], middle: [-31, 0, 31], scale: 1.3 },
  4: { sides: [-24, 24], middle: [], scale: 1.3 },
  5: { sides: [-29, 29], middle: [0], scale: 1.2 },
  6: { sides: [-31, 0, 31], middle: [], scale: 1.15 },
  7: { sides: [-32, 0, 32], middle: [-16], scale: 1.05 },
  8: { sides: [-32, 0, 32], middle: [-16, 16], scale: 1.05 },
  9: { sides: [-36, -12, 12, 36], middle: [0], scale: 0.95 },
  T: { sides: [-36, -12, 12, 36], middle: [-24, 24], scale: 0.95 },
};

/** A number card's pips around (0, 0), as two paths: the lower half is drawn upside down. */
export function Pips({ rank, suit }: { rank: string; suit: string }) {
  const layout = LAYOUTS[rank];
  if (!layout) return null;
  const { sides, middle, scale } = layout;
  const column = middle.length ? 25 : 21;
  const places = [
    ...sides.flatMap((y) => [-column, column].map((x) => ({ x, y }))),
    ...middle.map((y) => ({ x: 0, y })),
  ];
  const half = (lower: boolean) => (
    <path
      class="card-pips"
      transform={`scale(${lower ? -scale : scale})`}
      d={places
        .filter(({ y }) => y > 0 === lower)
        .map(({ x, y }) => suitPath(suit, x / scale, -Math.abs(y) / scale))
        .join("")}
    />
  );
  return (
    <>
      {half(false)}
      {half(true)}
    </>
  );
}
