import { expect, test } from "vitest";
import { autoplayTarget } from "../../../frontend/src/rules/moves";
import { findCard } from "../../../frontend/src/rules/position";
import { table } from "../games";

const RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS";

test.each([
  ["goes home before it builds", table("medium", "KS", "KH QH"), "QH", "F"],
  ["builds on the first pile from the left", table("kings", "9H", "4D", "TS", "TC"), "9H", 2],
  ["takes a buried King to a gap before an Ace", table("kings", "AH", "4D KS 9C"), "KS", 2],
  [
    "takes a buried King to an Ace when no pile is empty",
    table("kings", "2C", "AH", "4D KS", "3C", "4C", "5C", "6C"),
    "KS",
    1,
  ],
  ["takes a King at the bottom to an Ace", table("kings", "KS 4D", "AH"), "KS", 1],
  ["leaves the King of a finished run", table("kings", RUN, "AH"), "KS", null],
  ["leaves that King when more lies on its run", table("kings", `${RUN} KH`, "AD"), "KS", null],
  ["moves a finished run off a face-down card", table("kings", `2C | ${RUN}`, "AH"), "KS", 2],
  ["builds before it fills a gap in Easy", table("easy", "-", "2H 9H 2C", "TS"), "9H", 2],
  ["fills the first gap in Easy otherwise", table("easy", "4C", "2H 9H 2C"), "9H", 2],
  ["fills no gap in Medium", table("medium", "4C", "2H 9H 2C"), "9H", null],
])("a click %s", (_, position, card, target) => {
  expect(autoplayTarget(position, findCard(position, card))).toBe(target);
});
