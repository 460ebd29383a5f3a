/** Stuck and circling, as games/rules/endings.py works them out. */

import { isWon } from "../rules/endings";
import { legalMoves } from "../rules/moves";
import type { Position } from "../rules/position";
import { makesProgress } from "../rules/progress";
import { stepFor, takeStep } from "../rules/steps";

const CIRCLING_CAP = 400;

/** Null where there is a way forward, or the search passed its cap. */
export function impasseOf(position: Position): "stuck" | "circling" | null {
  if (isWon(position)) return null;
  if (!legalMoves(position).length) return "stuck";
  const queue = [position];
  const seen = new Set([arrangement(position)]);
  for (const current of queue) {
    for (const move of legalMoves(current)) {
      const step = stepFor(current, move);
      const after = step ? takeStep(current, step) : current;
      if (makesProgress(current, move) || isWon(after)) return null;
      if (!seen.has(arrangement(after))) queue.push(after);
      seen.add(arrangement(after));
    }
    if (seen.size > CIRCLING_CAP) return null;
  }
  return "circling";
}

/** Which column a pile stands in makes no difference to what can happen. */
function arrangement({ piles }: Position): string {
  const texts = piles.map(({ cards }) => cards.join(""));
  return texts.sort().join("/");
}
