import type { Variant } from "../../rules/variants";

/** How many random shuffles of each game the solver was given. docs/solver.md has the method. */
export const SHUFFLES = 10_000;

/** The percentage of them that it won. */
export const WINNABLE_PERCENT: Record<Variant, number> = {
  kings: 63.5,
  hard: 89.5,
  medium: 100,
  easy: 100,
};
