import fc from "fast-check";
import type { Game } from "../../frontend/src/game/state";
import { DECK } from "../../frontend/src/rules/cards";
import { legalMoves, type Step, stepFor, takeStep } from "../../frontend/src/rules/moves";
import { type Position, parsePosition } from "../../frontend/src/rules/position";
import { ALL_VARIANTS, type Variant } from "../../frontend/src/rules/variants";

fc.configureGlobal({ seed: 1896, numRuns: 60 });

/** A position from its first piles. The rest are empty, and absent cards are home. */
export function table(variant: Variant, ...piles: string[]): Position {
  return parsePosition(variant, Array.from({ length: 7 }, (_, at) => piles[at] ?? "-").join(" / "));
}

function deal(variant: Variant, deck: string[]): Position {
  const cards = [...deck];
  const piles = [1, 6, 7, 8, 9, 10, 11].map((size, down) =>
    cards.splice(0, size).toSpliced(down, 0, "|").join(" "),
  );
  return table(variant, ...piles);
}

/** A shuffled deal of any variant and random legal moves: each position, and the steps between. */
export const randomGames = fc
  .tuple(
    fc.constantFrom(...ALL_VARIANTS),
    fc.shuffledSubarray([...DECK], { minLength: 52 }),
    fc.array(fc.nat(), { minLength: 20, maxLength: 80 }),
  )
  .map(([variant, deck, choices]) => {
    const positions = [deal(variant, deck)];
    const steps: Step[] = [];
    for (const choice of choices) {
      const position = positions[steps.length];
      const moves = legalMoves(position);
      const step = moves.length && stepFor(position, moves[choice % moves.length]);
      if (!step) break;
      steps.push(step);
      positions.push(takeStep(position, step));
    }
    return { positions, steps };
  });

/** A game as the server sends it. */
export function serverGame(fields: Partial<Game> = {}): Game {
  return {
    id: "game",
    variant: "kings",
    position: "?? | 9H 4S / TS / TC / 5D / - / - / -",
    foundations: [0, 0, 0, 0],
    mode: "shuffle",
    status: "playing",
    version: 0,
    trail: "",
    depth: 0,
    moves: 0,
    undos: 0,
    breaks: 0,
    max_breaks: 0,
    how_far: 0,
    furthest: 0,
    elapsed_ms: 0,
    started_at: "2026-01-01T00:00:00Z",
    paused: false,
    assisted: false,
    stuck: false,
    circling: false,
    can_finish: false,
    winnable: false,
    timed: false,
    ms_left: null,
    offline: false,
    may_resign: true,
    may_get_help: true,
    deal: null,
    grade: null,
    daily: null,
    ...fields,
  };
}
