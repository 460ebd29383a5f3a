import { expect, test } from "vitest";
import { parsePosition } from "../../../frontend/src/rules/position";
import { howFar } from "../../../frontend/src/rules/progress";
import cases from "../../data/positions/how-far.json";

test.each(cases)("$name", ({ variant, start, position, how_far }) => {
  expect(howFar(parsePosition(variant, start), parsePosition(variant, position))).toBe(how_far);
});
