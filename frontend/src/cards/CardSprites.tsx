import { disc, mirrored, rosette, star } from "./shapes";

/** The `paint-*` classes of portraits.css. */
type Paint =
  | "sky"
  | "halo"
  | "land"
  | "glint"
  | "robe"
  | "gold"
  | "snow"
  | "fur"
  | "hair"
  | "skin"
  | "blush"
  | "lips"
  | "ink"
  | "line"
  | "braid"
  | "engraving";

/** Paths from back to front. A portrait spans x from -44 to 44, and y from 0 to 96. */
type Layers = [Paint, string][];

const SKY: Layers = [
  ["sky", "M-40 0h80q4 0 4 4v88q0 4-4 4h-80q-4 0-4-4V4q0-4 4-4"],
  ["halo", disc(0, 41, 33)],
];
const GROUND = "V92q0 4-4 4h-80q-4 0-4-4z";
const SHOULDERS = mirrored("M0,60L17,62C30,65 35,76 36,95.6L0,95.6");

/** A prospector with a crown of peaks, and a pick for a sceptre. */
const KING: Layers = [
  ...SKY,
  ["land", `M-44 62l7-8 17 18 40-10 13-18 11 15${GROUND}`],
  ["glint", "M33 44l5.5 7.5-3.7-1.3-2 3.3-2-3.3-3.2 1.3z"],
  ["robe", SHOULDERS],
  [
    "fur",
    mirrored(
      "M0,54L19,55Q28,55 29,62Q35,66 31,72Q32,79 25,80Q24,87 18,87Q18,94 12,95.6L10,76L0,76",
    ),
  ],
  ["snow", mirrored("M0,27L15,27C20,34 19,43 22,50Q23,58 14,58L0,58")],
  ["skin", mirrored("M0,27L13,27L13,46Q12,57 0,58")],
  ["blush", disc(-8.5, 42.5, 2.8) + disc(8.5, 42.5, 2.8)],
  ["snow", mirrored("M0,49C7,48 12,48 13,40L16,44C19,60 11,73 0,80")],
  ["lips", mirrored("M0,51L4.5,52Q3.5,55.8 0,55.8")],
  ["snow", mirrored("M0,47.5C5,44.5 9,50 15,48.5C12,56 3,55 0,51.5")],
  [
    "line",
    mirrored(
      "M3.2,34.6Q6.5,32.6 10,34.8M2.2,39L3.2,44.5L0,45.8M0,62L0,73M5,61Q5,66 4,69M10,58Q10,61 9,64",
    ),
  ],
  ["ink", disc(-6.2, 38, 1.5) + disc(6.2, 38, 1.5)],
  ["gold", mirrored("M0,4L7,17L11.5,8.5L15,18L21,12L16.5,28L0,28")],
  ["snow", mirrored("M0,4L4,11.5L1.7,10.5L0,13")],
  ["robe", mirrored("M0,23L17.5,23Q19,26.5 16.5,30L0,30")],
  ["glint", star(4, [2.6], 26.5) + disc(-9, 26.5, 1.4) + disc(9, 26.5, 1.4)],
  ["fur", "M-33 95.6V21h3.4v74.6z"],
  ["gold", "M-42 31q3-9 10.7-9t10.7 9q-5-4.5-10.7-4.5T-42 31z"],
  ["gold", "M-36 79q0-4 4-4h3q4 0 4 5v3q0 4-4 4h-3q-4 0-4-4z"],
];

/** A fur hood and antlers, under the North Star. */
const QUEEN: Layers = [
  ...SKY,
  ["land", `M-44 66q12-12 30-2t34-2 24-2${GROUND}`],
  ["glint", mirrored("M36,29L37,33L41,34L37,35L36,39L35,35L31,34L35,33Z")],
  ["robe", mirrored("M0,62L14,65C27,68 32,79 33,95.6L0,95.6")],
  ["engraving", mirrored("M0,78Q17,78 23,70M20,95L23,89L26,93L28,86L31,89")],
  [
    "gold",
    mirrored(
      "M8,26C20,24 30,18 31,5Q28,10 26.5,13Q24,9 23.5,4Q21,11 23,16.5L19,19Q16,15 15.5,9Q13,15 15,20.5L7,22Z",
    ),
  ],
  ["snow", rosette(18, 22.5, 45)],
  ["hair", mirrored("M0,28C11,28 17,36 17,46C17,56 10,63 0,63")],
  ["skin", mirrored("M0,33C2,38 7,41 12,42C13,53 7,61 0,61.5")],
  ["braid", mirrored("M14,56Q16.5,68 15,82")],
  ["gold", mirrored("M12.5,84L17.5,84L19,91L11,91Z")],
  ["blush", disc(-7.5, 51.5, 2.6) + disc(7.5, 51.5, 2.6)],
  ["line", mirrored("M3,45.5Q5.8,43.2 8.5,45.5L9.8,44.7M1.4,51.3L0,52")],
  ["ink", disc(-5.7, 46, 1.5) + disc(5.7, 46, 1.5)],
  ["lips", mirrored("M0,55L1.3,54.4L3.8,55.4Q2,58 0,58")],
  ["gold", mirrored("M0,17L5,24L10,20.5L11.5,26.5L16,26L13,34Q7,29.5 0,29.5")],
  ["gold", star(8, [8, 2.4], 11)],
];

/** A young voyageur with a trapper's hat and a paddle. */
const JACK: Layers = [
  ...SKY,
  ["land", `M-44 72l6-12h-4l6-11h-3l6-14 6 14h-3l6 11h-4l7 12h65${GROUND}`],
  ["robe", SHOULDERS],
  ["engraving", mirrored("M14,76L14,95M24,68L24,95M14,79L33,79M14,88L35,88")],
  ["gold", "M-17 66l-3 22 9 1 3-20z"],
  ["gold", mirrored("M0,56L14,56Q19,61 16,68Q9,74 0,74")],
  ["line", "M-14 62q13 10 29-1M-19 83l8.5 1"],
  ["snow", "M-11 22C-22 21-29 14-30 4c11 1 18 7 19 18z"],
  ["line", "M-11 22-24 10"],
  ["robe", mirrored("M0,13C11,13 18,20 18,34L0,34")],
  ["skin", mirrored("M0,30L13,30L13,48C12,57 5,62 0,62")],
  ["hair", "M-13 32h26v9l-4-5q-7 4-13 0-4 1-9 5z"],
  ["fur", mirrored("M13,30L19,30Q23,36 21,42Q23,48 20.5,52Q19,58 15,56Q11.5,54 12.5,46Z")],
  ["fur", mirrored("M0,21Q5,19 8,22Q15,20 15.5,26Q18,33 12,34Q6,35.5 0,34")],
  ["gold", star(8, [4.5, 2], 27.5)],
  ["blush", disc(-8, 50, 2.7) + disc(8, 50, 2.7)],
  ["line", `${mirrored("M3.3,41.3Q6,40 9,41.3")}M.5 45l1.8 5.5H-.5M-4 54.5q4.5 3.5 8.5-.5`],
  ["ink", disc(-6, 44.8, 1.5) + disc(6, 44.8, 1.5)],
  ["fur", "M31.3 95.6V48Q27 42 27 32V18q0-6 6-6t6 6v14q0 10-4.3 16v47.6z"],
  ["robe", "M27 22l6 4 6-4v6l-6 4-6-4z"],
  ["gold", "M38 79q0-4-4-4h-3q-4 0-4 5v3q0 4 4 4h3q4 0 4-4z"],
];

const PORTRAITS: Record<string, Layers> = { J: JACK, Q: QUEEN, K: KING };

/** The artwork that cards share. Mount it once; without it, courts and Aces lose their pictures. */
export function CardSprites() {
  return (
    <svg class="card-sprites" aria-hidden="true">
      <defs>
        {Object.entries(PORTRAITS).map(([rank, layers]) => (
          <g key={rank} id={`card-art-${rank}`} class="portrait">
            {layers.map(([paint, outline]) => (
              <path key={outline} class={`paint-${paint}`} d={outline} />
            ))}
          </g>
        ))}
        <g id="card-art-A">
          <path class="compass-ring" d={disc(0, 0, 36)} />
          <path class="compass-beads" d={disc(0, 0, 32.5)} pathLength={48} />
          <path class="compass-points" d={star(16, [46, 23, 39, 23])} />
          <path class="compass-face" d={disc(0, 0, 28)} />
        </g>
      </defs>
    </svg>
  );
}
