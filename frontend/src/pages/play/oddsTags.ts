import type { Odds } from "../../game/server";
import { formatMove, legalMoves } from "../../rules/moves";
import type { Position } from "../../rules/position";
import type { Tags } from "../../table/Cards";
import { targetName } from "../../table/speech";
import { plural } from "../../ui/format";

/** In points of the odds. */
const COSTLY = 5;
const RUINOUS = 15;

/** The points that each card's move costs. A card whose places differ shows each, from the left. */
export function oddsTags(
  position: Position,
  { share, moves, best }: Pick<Odds, "share" | "moves" | "best">,
): Tags {
  if (!share) return {};
  const costs = legalMoves(position).map((move) => ({
    ...move,
    cost: Math.round(100 * (share - (moves[formatMove(move)] ?? share))),
    isBest: formatMove(move) === best,
  }));
  const tags: Tags = {};
  for (const { card } of costs) {
    const own = costs.filter((each) => each.card === card);
    const figures = [...new Set(own.map(({ cost }) => cost))];
    const least = Math.min(...figures);
    const look = least >= RUINOUS ? "ruinous" : least >= COSTLY ? "costly" : "safe";
    const readings = own.map(
      ({ target, cost, isBest }) =>
        `. To ${targetName(target)} costs ${plural(cost, "point")}${isBest ? ", the best move" : ""}`,
    );
    tags[card] = {
      text: figures.map((cost) => (cost ? `−${cost}` : "±0")).join("/"),
      tone: own.some(({ isBest }) => isBest) ? "best" : look,
      reading: readings.join(""),
    };
  }
  return tags;
}
