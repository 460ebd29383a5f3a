/** The guides. */

import { within } from "@testing-library/preact";
import { expect, test } from "vitest";
import { click, get, open, select, textOf } from "./support/page";
import { SiteGame } from "./support/table";

const RULES_THAT_DIFFER = {
  Kings: ["A face-down card turns up", "Only a King can", "go on an Ace", "of the other colour"],
  Classic: [
    "A face-down card turns up",
    "Only a King can",
    "its foundation",
    "of the other colour",
  ],
  Medium: ["Only a King can", "its foundation", "of the other colour"],
  Easy: ["Any card can", "its foundation", "of the other colour"],
  Russian: ["A face-down card turns up", "Only a King can", "its foundation", "of its own suit"],
};

const openGuide = (name: string) => click(within(get("navigation", "Guides")).getByText(name));

test("each guide teaches the rules of its own game", async () => {
  const disputed = Object.values(RULES_THAT_DIFFER).flat();
  await open("/learn");
  for (const [game, rules] of Object.entries(RULES_THAT_DIFFER)) {
    await openGuide(game);
    expect(document.title).toMatch(new RegExp(`How to play (Yukon )?${game}`));
    const lessons = textOf(get("region", "Lessons"));
    const taught = disputed.filter((rule) => lessons.includes(rule));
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
  expect(document.title).toMatch("Russian");
  expect(get("link", "Back to the game")).toHaveAttribute("href", `/game/${id}`);
});
