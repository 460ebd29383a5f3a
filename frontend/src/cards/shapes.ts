/** A card's proportions, and the SVG paths that cards are drawn with. */

/** A card's height divided by its width. */
export const CARD_ASPECT = 1.4;

/** The share of a card's height that must show for its rank and suit to be read. */
export const INDEX_STRIP = 0.25;
export const LARGE_INDEX_STRIP = 0.4;

const B = "M2 0v21h8.5a5.7 5.7 0 0 0 0-11.4H2h7.5a4.8 4.8 0 0 0 0-9.6z";
const K = "M2 0v21M16 0 2.5 13.5M7.5 9 17 21";

/** The centre line of each rank's glyph, 21 units tall. Fonts differ by device; these do not. */
export const RANK_GLYPHS: Record<string, string> = {
  A: "M0 21 8.5 0h1L18 21M3 15h12",
  2: "M1.5 5.5C2 2 5 0 9 0s7 2.3 7 5.8C16 11.5 7 14 1.5 21h15",
  3: "M2 0h13.5L8 8.3c5-.3 8.3 2 8.3 6.2 0 4-3.2 6.7-7.6 6.7-3.4 0-6-1.4-7.4-3.7",
  4: "M13.5 21V0h-1.2L0 14.5v.7h18",
  5: "M15 0H4L2.8 9.5C4.6 8.3 6.5 7.8 9 7.8c4.4 0 7.3 2.7 7.3 6.6s-3.2 6.8-7.6 6.8c-3.2 0-5.7-1.2-7.2-3.2",
  6: "M14 .7C7 -2 1.4 2.5 1.4 12.5c0 5.5 3 8.7 7.7 8.7 4.4 0 7.4-2.7 7.4-6.5S13.6 8.3 9.4 8.3c-4 0-7 2-8 5.2",
  7: "M1.5 0h15v.5C11.5 7 8.5 13 7 21",
  8: "M9 9.8a6.5 5 0 1 1 .01 0 7.6 5.7 0 1 1-.02 0",
  9: "M4 20.3C11 23 16.6 18.5 16.6 8.5c0-5.5-3-8.7-7.7-8.7C4.5-.2 1.5 2.5 1.5 6.3s2.9 6.4 7.1 6.4c4 0 7-2 8-5.2",
  10: "M-1.5 3.5 3.5 0h.5v21M19.5-.2c-4.7 0-7 4-7 10.7s2.3 10.7 7 10.7 7-4 7-10.7-2.3-10.7-7-10.7",
  J: "M7 0h8v14c0 4.6-2.6 7.2-6.6 7.2-3.4 0-5.7-1.8-6.4-5",
  Q: "M9-.2C3.4-.2 0 4 0 10.3s3.4 10.5 9 10.5 9-4.2 9-10.5S14.6-.2 9-.2M10.5 14l8.5 8",
  K,
  B,
  D: "M2 0v21h4.5c7 0 10.5-4 10.5-10.5S13.5 0 6.5 0z",
  R: "M2 21V0h7.5a5.8 5.8 0 0 1 0 11.6H2m7.5 0L17 21",
  V: "M0 0l8.5 21h1L18 0",
  // Cyrillic.
  В: B,
  Д: "M0 23v-4.5h18V23M2.5 18.5C5 15 5.5 9 5.5 0h10v18.5",
  К: K,
  Т: "M0 0h18M9 0v21",
};

/**
 * Each suit's outline, about 20 units across and centred on the pen. The commands are all
 * relative, so that one path can hold many pips.
 */
const OUTLINES: Record<string, string> = {
  C: "m-2-2.1a4.4 4.4 0 1 1 4 0l-.7 2.1 1.4-.7a4.4 4.4 0 1 1-.5 4.6l-1.2-1c.1 3.1 1 5.7 2.8 7.3h-7.6c1.8-1.6 2.7-4.2 2.8-7.3l-1.2 1a4.4 4.4 0 1 1-.5-4.6l1.4.7z",
  D: "m0-10.6q3.7 5.8 8.8 10.6-5.1 4.8-8.8 10.6-3.7-5.8-8.8-10.6 5.1-4.8 8.8-10.6z",
  H: "m0 10c-2-3.4-10-8-10-14 0-3.2 2.3-5.4 5.1-5.4 2.2 0 4 1.3 4.9 3.6.9-2.3 2.7-3.6 4.9-3.6 2.8 0 5.1 2.2 5.1 5.4 0 6-8 10.6-10 14z",
  S: "m0-10.4c2.4 4 9.3 7.4 9.3 12.4 0 2.6-1.9 4.4-4.3 4.4-1.7 0-3.1-.8-4-2.2.1 2.6 1 4.6 2.8 6h-7.6c1.8-1.4 2.7-3.4 2.8-6-.9 1.4-2.3 2.2-4 2.2-2.4 0-4.3-1.8-4.3-4.4 0-5 6.9-8.4 9.3-12.4z",
};

export function suitPath(suit: string, x = 0, y = 0): string {
  return `M${x} ${y}${OUTLINES[suit]}`;
}

/** Adds the reflection of a path in x = 0. Every point must be absolute and written "x,y". */
export function mirrored(half: string): string {
  return half + half.replace(/(-?[\d.]+),/g, (_, x) => `${-x},`);
}

export function disc(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .01z`;
}

function around(count: number, radius: (index: number) => number, y: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const reach = radius(index);
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(y - reach * Math.cos(angle)).toFixed(1)}`;
  });
}

/** A star centred on (0, y), whose corners take their distances from `radii` in turn. */
export function star(corners: number, radii: number[], y = 0): string {
  return `M${around(corners, (index) => radii[index % radii.length] ?? 0, y).join(" ")}z`;
}

/** A ring of scallops centred on (0, y). */
export function rosette(scallops: number, radius: number, y = 0): string {
  const corners = around(scallops, () => radius, y);
  const curve = ((3.6 * radius) / scallops).toFixed(1);
  return `M${[...corners, corners[0]].join(`A${curve} ${curve} 0 0 1 `)}z`;
}
