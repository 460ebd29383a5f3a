import { expect, test } from "vitest";
import { DECK } from "../../../frontend/src/rules/cards";
import type { Target } from "../../../frontend/src/rules/moves";
import { findCard, parsePosition, type Spot } from "../../../frontend/src/rules/position";
import type { Variant } from "../../../frontend/src/rules/variants";
import { setPreference } from "../../../frontend/src/session/preferences";
import { whyRefused } from "../../../frontend/src/table/refusals";

/** For the 7H, or the card named. Cards that the piles leave out lie under the last pile's 4D. */
function why(variant: Variant, piles: string, target?: Target, card = "7H", home = [0, 0, 0, 0]) {
  const rest = DECK.filter((other) => !piles.includes(other) && other !== "4D");
  const dealt = parsePosition(variant, piles + " / -".repeat(7));
  const last = { cards: [...rest, "4D"], down: rest.length };
  const position = { variant, piles: [...dealt.piles.slice(0, 6), last], foundations: home };
  return whyRefused(position, findCard(position, card) as Spot, String, target);
}

test.each<[string, ...Parameters<typeof why>]>([
  ["The 7H needs a black 8.", "hard", "2C 7H"],
  ["The 7H needs a black 8.", "hard", "8S | 7H"],
  ["The 7H needs a black 8.", "hard", "7H / 8D / 8S", 1],
  ["The 7H needs a black 8 with no card on it.", "medium", "7H / 8S 2C"],
  ["The 7H needs a black 8 in another pile.", "kings", "7H 8S"],
  ["The 7H is already on the 8S.", "kings", "8S 7H"],
  ["The 7H needs the 8H.", "russian", "7H / 8S"],
  ["The 7H needs the 8H with no card on it.", "russian", "7H / 8H 2C"],
  ["The 7H needs a black 8 or an empty pile.", "easy", "2C 7H / 3C", 1],
  ["The 7H needs a black 8.", "easy", "7H"],
  ["A whole pile cannot move to an empty pile.", "easy", "7H", 1],
  ["Only a King can move to an empty pile.", "russian", "2C 7H", 1],
  ["The 7H is already in this pile.", "hard", "7H", 0],
  ["The 7H can go home only after the 6H.", "hard", "7H", "F"],
  ["This game has no foundations.", "kings", "7H", "F"],
  ["The AH cannot go home with a card on it.", "hard", "AH 9C", undefined, "AH"],
  ["The AH needs a black 2.", "kings", "AH 9C", undefined, "AH"],
  ["The KH needs an empty pile.", "hard", "2C KH / AS", 1, "KH"],
  ["The KH needs a black Ace or an empty pile.", "kings", "2C KH / AD", 1, "KH"],
  ["The KH needs a black Ace.", "kings", "KH", undefined, "KH"],
  ["The KH can only go home.", "russian", "KH / AH", 1, "KH"],
  ["The 7H needs the 8S.", "hard", "7H", undefined, "7H", [8, 0, 0, 0]],
  ["The 7H can go home only after the 6H.", "hard", "7H", undefined, "7H", [8, 0, 0, 8]],
])("%s (%s: %s)", (reason, ...refusal) => {
  expect(why(...refusal)).toBe(reason);
});

test("with the four-colour deck, cards are named and not their colour", () => {
  setPreference("four_colours", true);
  expect(why("hard", "7H")).toBe("The 7H needs the 8C or 8S.");
  setPreference("four_colours", false);
});
