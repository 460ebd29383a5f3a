/** Draws results as a picture. The device draws it, since its fonts have its members' scripts. */

import { t } from "@lingui/core/macro";
import { site } from "../../session/site";
import { formatNumber, isolate } from "../../ui/format";
import { nameOf, PLACES_SHARED, restOf, type Sheet, stateOf, titleOf } from "./sheets";

const WIDTH = 1080;
const MARGIN = 72;
const HEAD = 300;
const ROW = 88;
const FOOT = 130;
const [PAPER, GOLD, MIST, INK] = ["#f8f5ec", "#f0c060", "#aab6ca", "#241a04"];
const MEDALS = [GOLD, "#cfd6e0", "#d9a273"];

type Pen = CanvasRenderingContext2D;

interface Line {
  x: number;
  y: number;
  font: string;
  colour: string;
  align?: CanvasTextAlign;
  width?: number;
}

/** Text that is too long is narrowed to fit. */
function write(pen: Pen, text: string, { x, y, font, colour, align = "left", width }: Line): void {
  Object.assign(pen, { font, fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(isolate(text), x, y, width ?? WIDTH - 2 * MARGIN);
}

function paintSky(pen: Pen, height: number): void {
  const night = pen.createLinearGradient(0, 0, 0, height);
  night.addColorStop(0, "#0a1226");
  night.addColorStop(1, "#14304f");
  const aurora = pen.createRadialGradient(WIDTH, 0, 0, WIDTH, 0, 700);
  aurora.addColorStop(0, "#2fc9b066");
  aurora.addColorStop(1, "#2fc9b000");
  for (const fill of [night, aurora]) {
    pen.fillStyle = fill;
    pen.fillRect(0, 0, WIDTH, height);
  }
}

/** Draws on the canvas, and gives it as a PNG. */
export async function sheetPicture(
  canvas: HTMLCanvasElement | null,
  league: string,
  sheet: Sheet,
): Promise<Blob> {
  const places = sheet.places.slice(0, PLACES_SHARED);
  const pen = canvas?.getContext("2d");
  const failure = new Error(t`This browser could not draw the picture.`);
  if (!canvas || !pen) throw failure;
  canvas.width = WIDTH;
  canvas.height = HEAD + places.length * ROW + FOOT;
  const style = getComputedStyle(document.documentElement);
  const body = (size: number) => `600 ${size}px ${style.getPropertyValue("--font-body")}`;
  const display = `600 72px ${style.getPropertyValue("--font-display")}`;

  paintSky(pen, canvas.height);
  write(pen, league, { x: MARGIN, y: 88, font: body(38), colour: GOLD });
  write(pen, titleOf(sheet), { x: MARGIN, y: 164, font: display, colour: PAPER });
  write(pen, stateOf(sheet), { x: MARGIN, y: 236, font: body(32), colour: MIST });
  const right = { x: WIDTH - MARGIN, align: "right" } as const;
  places.forEach((place, index) => {
    const y = HEAD + (index + 0.5) * ROW;
    const medal = MEDALS[place.rank - 1];
    pen.fillStyle = "#ffffff22";
    pen.fillRect(MARGIN, y - ROW / 2, WIDTH - 2 * MARGIN, 2);
    pen.fillStyle = medal ?? "transparent";
    pen.beginPath();
    pen.arc(MARGIN + 30, y, 29, 0, 2 * Math.PI);
    pen.fill();
    const rank = { x: MARGIN + 30, y, font: body(32), align: "center" } as const;
    write(pen, formatNumber(place.rank), { ...rank, colour: medal ? INK : MIST });
    const row = { y, font: body(42), colour: place.username ? PAPER : MIST };
    write(pen, nameOf(place), { ...row, x: MARGIN + 88, width: 640 });
    write(pen, formatNumber(place.points), { ...row, ...right, colour: GOLD });
  });
  const foot = { y: canvas.height - FOOT / 2, font: body(30), colour: MIST };
  write(pen, restOf(sheet, PLACES_SHARED), { ...foot, x: MARGIN, width: 560 });
  write(pen, site.value.name, { ...foot, ...right, width: 340 });

  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!picture) throw failure;
  return picture;
}
