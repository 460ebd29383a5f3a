import { expect, test } from "vitest";
import { formatPosition } from "../../../frontend/src/rules/position";
import { finishingLine } from "../../../frontend/src/rules/progress";
import { table } from "../games";

test("auto complete sends the lowest free card home each time", () => {
  const line = finishingLine(table("medium", "KH", "KS QS JS")).map(formatPosition);
  expect(line.map((text) => text.replaceAll(" / -", ""))).toEqual([
    "KH / KS QS JS",
    "KH / KS QS",
    "KH / KS",
    "- / KS",
    "-",
  ]);
});

test.each([
  ["a low card lies under a high one", table("medium", "QS KS")],
  ["a card is face down", table("hard", "KS | QS")],
  ["a turned card has yet to be named", table("hard", "??", "KH")],
  ["the game is Yukon Kings", table("kings", "KS")],
  ["the game is already won", table("easy")],
])("there is no auto complete when %s", (_, position) => {
  expect(finishingLine(position)).toEqual([]);
});
