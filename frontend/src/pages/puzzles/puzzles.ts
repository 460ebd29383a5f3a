/** Which games have puzzles, their addresses, and fetching one. */

import { api, type Schemas, unwrap } from "../../api/client";
import { ALL_VARIANTS, VARIANTS } from "../../rules/variants";

export type Puzzle = Schemas["Puzzle"];
export type Outcome = Schemas["Outcome"];
type PuzzleVariant = Schemas["NextPuzzleRequest"]["variant"];

export function hasPuzzles(variant: string): variant is PuzzleVariant {
  return ALL_VARIANTS.some((each) => each === variant && VARIANTS[each].hides_cards);
}

export const PUZZLE_VARIANTS = ALL_VARIANTS.filter(hasPuzzles);

/** The address of the player's next puzzle. A game that has none leads to one that does. */
export function nextPuzzleLink(variant?: string): string {
  return `/puzzles/${variant && hasPuzzles(variant) ? variant : PUZZLE_VARIANTS[0]}`;
}

export const puzzleLink = ({ id }: Puzzle) => `/puzzle/${id}`;

let justGiven: Puzzle | null = null;

/** Null while a worker makes one. Its page then opens without fetching it again. */
export async function fetchNextPuzzle(variant: PuzzleVariant): Promise<Puzzle | null> {
  const reply = await unwrap(api.POST("/api/v1/puzzles/next", { body: { variant } }));
  justGiven = "id" in reply ? reply : null;
  return justGiven;
}

export async function fetchPuzzle(id: string): Promise<Puzzle> {
  const given = justGiven?.id === id ? justGiven : null;
  justGiven = null;
  return given ?? unwrap(api.GET("/api/v1/puzzles/{id}", { params: { path: { id } } }));
}
