/** The guides. */

import { within } from "@testing-library/preact";
import { expect, test } from "vitest";
import { click, get, open, select, textOf } from "./support/page";
import { SiteGame } from "./support/table";

const RULES_THAT_DIFFER = {
  Kings: ["Uncover the hidden cards", "Only a King fills a gap", "A King goes on an Ace"],
  Classic: ["Uncover the hidden cards", "Only a King fills a gap", "Send cards home"],
  Medium: ["Only a King fills a gap", "Send cards home"],
  Easy: ["Any card fills a gap", "Send cards home"],
};

const openGuide = (name: string) => click(within(get("navigation", "Guides")).getByText(name));

test("each guide teaches the rules of its own game", async () => {
  const disputed = Object.values(RULES_THAT_DIFFER).flat();
  await open("/learn");
  for (const [game, rules] of Object.entries(RULES_THAT_DIFFER)) {
    await openGuide(game);
    expect(document.title).toMatch(new RegExp(`How to play (Yukon )?${game}`));
    const taught = select("h3")
      .map(textOf)
      .filter((rule) => disputed.includes(rule));
    expect(new Set(taught)).toEqual(new Set(rules));
    expect(get("link", "Play a game")).toHaveAttribute(
      "href",
      `/play/${game === "Classic" ? "hard" : game.toLowerCase()}`,
    );
  }
});

test("the way back to a game stays from guide to guide", async () => {
  const { id } = new SiteGame().view;
  await open(`/learn/kings?game=${id}`);
  await openGuide("Basics");
  await click(select(".learn-game").at(-1) as HTMLElement);
  expect(document.title).toMatch("Easy");
  expect(get("link", "Back to the game")).toHaveAttribute("href", `/game/${id}`);
});

test("a diagram carries the cards on a buried one", async () => {
  await open("/learn");
  const piles = [...get("img", /The 9 of hearts moves/).querySelectorAll(".mini-pile")];
  expect(piles.map((pile) => pile.querySelectorAll(".playing-card").length)).toEqual([4, 1, 1, 4]);
});
