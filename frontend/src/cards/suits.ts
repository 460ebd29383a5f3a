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
