import type { Schemas } from "../../api/client";

export type Review = Schemas["Review"];
export type ReviewFrame = Schemas["ReviewFrame"];
export type Weighing = Schemas["Weighing"];

export const MARK_NAMES = { best: "Best", fine: "Fine", slip: "Slip", blunder: "Blunder" } as const;

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function isError(choice: Weighing | null | undefined): choice is Weighing {
  return choice?.mark === "slip" || choice?.mark === "blunder";
}

/** What the move that led to a frame is called, if it was a real choice. */
export function markName({ choice, bad_luck }: ReviewFrame): string | undefined {
  return bad_luck ? "Bad luck" : choice ? MARK_NAMES[choice.mark] : undefined;
}

/** The steps whose move was a blunder. One that was made again is listed once. */
export function blunderSteps({ frames }: Review): number[] {
  const made = (step: number) => `${frames[step - 1]?.position} ${frames[step]?.action}`;
  return [...frames.keys()]
    .filter((step) => frames[step]?.choice?.mark === "blunder")
    .filter((step, at, all) => all.findIndex((other) => made(other) === made(step)) === at);
}

export function comparison({ odds, best_odds }: Weighing): string {
  return `Chance that the game can be won: ${percent(odds)} after it, ${percent(best_odds)} after the best move.`;
}
