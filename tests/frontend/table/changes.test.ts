import { expect, test } from "vitest";
import { changeBetween, changeReading } from "../../../frontend/src/table/changes";
import { gapAfter } from "../../../frontend/src/table/playback";
import { table } from "../games";

const RUN = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS";
const kings = (...piles) => ({ ...table("kings", ...piles), foundations: [0, 0, 0, 0] });

test.each([
  [
    kings("?? | 9H 4S", "TS"),
    kings("??", "TS 9H 4S"),
    "9 of hearts to pile 2. 1 more card moved with it.",
  ],
  [kings("??", "TS 9H"), kings("QC", "TS 9H"), "Turned up: Queen of clubs."],
  [kings("QC", "TS 9H"), kings("QC | 9H", "TS"), "9 of hearts to pile 1. 1 card turned face down."],
  [table("easy", "KS QS"), table("easy", "KS"), "Queen of spades to its foundation."],
  [kings("9H", "TS 4S"), kings("4S", "TS", "9H"), "2 cards moved."],
  [
    kings("KS", RUN),
    kings(`KS ${RUN}`),
    "Queen of hearts to pile 1. 11 more cards moved with it. Pile 1 is a finished run.",
  ],
])("a change is put into words (%#)", (before, after, words) => {
  expect(changeReading(changeBetween(before, after))).toBe(words);
});

test("a replay keeps the player's pace, but not their long absences", () => {
  const frames = [0, 1250, 1300, 900_000].map((at_ms) => ({ at_ms }));
  expect([0, 1, 2].map((index) => gapAfter(frames, index))).toEqual([1250, 50, 30_000]);
});
