import { expect, test } from "vitest";
import { formatMove } from "../../../frontend/src/rules/moves";
import { parsePosition } from "../../../frontend/src/rules/position";
import { safeMoves } from "../../../frontend/src/rules/safe";
import type { Variant } from "../../../frontend/src/rules/variants";
import cases from "../../data/positions/safe.json";

test.each(cases)("$name", ({ variant, position, safe }) => {
  const moves = safeMoves(parsePosition(variant as Variant, position));
  expect(moves.map(formatMove).sort()).toEqual(safe);
});
