import { expect, test } from "vitest";
import { oddsTags } from "../../../frontend/src/pages/play/LiveOdds";
import { parsePosition } from "../../../frontend/src/rules/position";

const position = parsePosition("kings", "?? | 9S / TH / TD / ?? | 4C / 5H / ?? | KS / -");
const moves = { "9S-2": 0.68, "9S-3": 0.56, "4C-5": 0.5, "KS-7": 0.7 };

test("a tag gives the cost of each place that differs, and marks the best card", () => {
  const tags = oddsTags(position, { share: 0.7, moves, best: "KS-7" });
  expect(Object.entries(tags).map(([card, tag]) => [card, tag?.text, tag?.tone])).toEqual([
    ["9S", "−2/−14", "safe"],
    ["4C", "−20", "ruinous"],
    ["KS", "±0", "best"],
  ]);
  expect(tags["9S"]?.reading).toBe(
    "The move to pile 2 costs 2 points. The move to pile 3 costs 14 points.",
  );
});

test.each([0, null])("no move is called best when the odds are %s", (share) => {
  expect(oddsTags(position, { share, moves, best: "KS-7" })).toEqual({});
});
