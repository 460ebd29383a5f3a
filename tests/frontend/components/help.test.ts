/** Hints, the live verdict and odds, and reviews. */

import { fireEvent, within } from "@testing-library/preact";
import { expect, test } from "vitest";
import {
  address,
  all,
  fill,
  follow,
  get,
  open,
  pick,
  press,
  see,
  seeNo,
  select,
  setOnline,
  settle,
  textOf,
  type,
  wait,
} from "./support/page";
import { hint, type Schemas } from "./support/replies";
import { errorPage, noReply, site } from "./support/site";
import {
  cardsThatAre,
  dealOnRequest,
  drag,
  drawn,
  fromMenu,
  note,
  notice,
  openTable,
  pile,
  pileOf,
  pointOn,
  position,
  strip,
  tap,
} from "./support/table";

const HINT = "POST /api/v1/games/{id}/hint";
const ODDS = "POST /api/v1/games/{id}/odds";
const REVIEW = "GET /api/v1/games/{id}/review";
/** Classic Yukon. Either King may take the empty pile, and only the one on the Six wins. */
const A_GUESS = "6C | KS / 9C | KC / - / 7C / 8C / JC TC / QS QC";

test("a hint that found no network stops saying so once there is one", async () => {
  await openTable();
  site.on(HINT, noReply);
  await setOnline(false);
  await press("Hint");
  see("No hint just now");
  await setOnline(true);
  seeNo("No hint just now");
  expect(site.received(HINT)).toHaveLength(0);
});

test("a hint lights a card and its place, and can be played", async () => {
  const game = await openTable();
  site.on(HINT, hint({ move: "9S-1", reason: "It turns up a card." }));
  await press("Hint");
  expect(notice("9 of spades to pile 1")).toHaveTextContent("It turns up a card.");
  expect([cardsThatAre("lit"), note()]).toEqual([["9S"], "With help"]);
  const across = (element?: HTMLElement) => element?.style.transform.split(",")[0];
  expect(across(select(".landing.suggested")[0])).toBe(across(pile(1)));

  await press("Play it");
  expect(select(".pile-list")).toContain(document.activeElement);
  site.on(HINT, hint({ move: "AH-3" }));
  await press("Hint", "Play it");
  expect(await game.savedLog()).toEqual(["9S-1", "AH-3"]);
  site.on(HINT, hint({ move: "9C-4" }));
  await press("Hint", "Play it");
  expect(notice("You won")).toHaveTextContent("With help");
});

test("a slow hint is asked for again, may not be sure, and warns of a click", async () => {
  await openTable();
  site.on(HINT, { version: 0, retry_ms: 100 });
  await press("Hint");
  await wait(300);
  expect(notice(/Looking for a win/)).toBeInTheDocument();
  site.on(HINT, hint({ verdict: "unknown", move: "9S-4" }));
  await wait(500);
  expect(notice("9 of spades to pile 4")).toHaveTextContent(/cannot tell.*would send it to pile 1/);
  await tap("9S");
  expect(pileOf("9S")).toBe(1);
});

test("a rescue goes back to the last position that could be won", async () => {
  const settings = { live_verdict: true };
  const game = await openTable({ actions: ["9S-4", "AH-3"], settings });
  site.on(HINT, () => {
    const { depth } = game.view;
    return depth ? hint({ verdict: "lost", undo: depth }) : hint({ move: "9S-1" });
  });
  await press("Get help");
  await wait(200);
  expect(note()).toBe("Cannot be won");
  await press("Hint");
  expect(notice("This can no longer be won")).toHaveTextContent("It was lost 2 moves ago");

  await press("Go back there");
  expect([note(), cardsThatAre("lit"), game.view.depth]).toEqual(["Winnable", ["9S"], 0]);
  see("You played: 9 of spades to pile 4. That lost the game");
  // The style sheet has a new notice ignore the second half of a double tap.
  expect(notice("9 of spades to pile 1")).toHaveAttribute("data-new");
  await wait(500);
  expect(notice("9 of spades to pile 1")).not.toHaveAttribute("data-new");
  await press("Redo");
  await wait(200);
  expect(note()).toBe("Cannot be won");
});

test("a double tap on a notice moves no card that was under it", async () => {
  const game = await openTable();
  site.on(HINT, hint({ move: "9S-1" }));
  await press("Hint");
  const { x: clientX, y: clientY } = pointOn("9S");
  fireEvent.click(get("button", "Dismiss"), { clientX, clientY });
  await tap("9S");
  expect(await game.savedLog()).toEqual([]);
  await wait(500);
  await tap("9S");
  expect(game.log).toEqual(["9S-1"]);
});

test("the live verdict marks no game that is merely opened", async () => {
  site.on(HINT, hint());
  await openTable({ settings: { live_verdict: true } });
  expect(notice("Should the coach help in this game?")).toBeInTheDocument();
  await drag("9S", 4);
  await wait(1000);
  expect(site.received(HINT)).toEqual([]);

  await fromMenu("Settings");
  await pick("Only hints");
  await pick("Warnings");
  await wait(200);
  expect(note()).toBe("Winnable");
  dealOnRequest();
  await open("/play/kings");
  await press("Deal");
  await wait(200);
  expect(note()).toBe("Winnable");
});

function odds(share: number, moves: Record<string, number> = {}): Schemas["Odds"] {
  const best = Object.keys(moves)[0] ?? null;
  return { version: 0, share, moves, best, samples: 2, unsettled: 0, exact: true, ms: 1 };
}

test("the odds are offered, then tag each card for as long as they hold", async () => {
  site.on(ODDS, odds(1, { "KS-3": 0.5, "KC-3": 0.5 }));
  await openTable({ variant: "hard", position: A_GUESS, settings: { show_odds: true } });
  await wait(200);
  expect(notice("Should the coach help in this game?")).toBeInTheDocument();
  expect(site.received(ODDS)).toEqual([]);
  await press("Get help");
  await wait(100);
  expect([drawn("KC").dataset.tag, note()]).toEqual(["−50", "With help"]);

  site.on(ODDS, odds(0));
  await drag("KC", 3);
  await wait(100);
  see(/(?<!\d)0% chance that it can still be won/);
  expect(select("[data-tag]")).toEqual([]);
  site.on(HINT, hint({ verdict: "lost", undo: 1, bad_luck: true }));
  await press("Hint");
  expect(notice(/can no longer be won/)).toHaveTextContent("bad luck");
  site.on(HINT, hint({ move: "KS-3" }));
  site.on(ODDS, odds(1, { "KS-3": 1, "KC-3": 0 }));
  await press("Go back there");
  await wait(100);
  expect(notice(/King of spades to/)).toHaveTextContent("by bad luck");
  expect(drawn("KC").dataset.tag).toBe("−100");
  expect(strip("KS")).toHaveAccessibleName(/0 points\. It is the best move/);

  site.on(ODDS, noReply);
  const release = site.hold(ODDS);
  await drag("KS", 3);
  await wait(100);
  expect(select("[data-tag]")).toEqual([]);
  release();
  await settle();
  see("The coach is not available now");
});

test("the odds say why they differ from a verdict of lost", async () => {
  site.on(ODDS, odds(0.27));
  site.on(HINT, hint({ verdict: "lost", deal_lost: true }));
  await openTable({ settings: { show_odds: true, live_verdict: true } });
  await press("Get help");
  await wait(300);
  see("27% from the cards you see, but the hidden cards allow no win");
  seeNo("can still be won");
});

test("Russian Solitaire compares the moves, and does not give a winnable deal 4%", async () => {
  site.on(ODDS, odds(0.04, { "KS-3": 0.04, "KC-3": 0.03 }));
  await openTable({ variant: "russian", position: A_GUESS, settings: { show_odds: true } });
  await press("Get help");
  await wait(300);
  expect(drawn("KC").dataset.tag).toBe("−25");
  see("Each number is the risk of that move");
  seeNo("chance");
});

function frame(fields: Partial<Schemas["ReviewFrame"]> = {}): Schemas["ReviewFrame"] {
  const table = { position: A_GUESS.replace(/\w\w \|/g, "?? |"), foundations: [5, 13, 13, 11] };
  const judged = { verdict: "winnable", better: null, odds: 1, choice: null } as const;
  return { ...table, ...judged, action: null, at_ms: 0, bad_luck: false, ...fields };
}

const WHY = "Moving the K♠ to an empty pile turns up a card.";
const BLUNDER: Schemas["Weighing"] = {
  mark: "blunder",
  odds: 0,
  best_odds: 1,
  best: ["KS-3"],
  why: WHY,
};
const WRONG_KING = {
  position: "?? | KS / 9C / KC / 7C / 8C / JC TC / QS QC",
  action: "KC-3",
  verdict: "lost",
  better: "KS-3",
  odds: 0,
} as const;
/** The wrong King is taken by bad luck, and after an undo it is taken again. */
const JUDGED: Schemas["Review"] = {
  ...{ state: "done", done: 4, total: 4, turning_point: 3 },
  scores: { skill: 33, luck: 25, marks: { blunder: 1 }, raised: 0, lowered: 0.5, sampled: false },
  frames: [
    frame(),
    frame({ ...WRONG_KING, bad_luck: true, choice: { ...BLUNDER, mark: "best" } }),
    frame({ action: "undo" }),
    frame({ ...WRONG_KING, choice: BLUNDER }),
  ],
};

async function openReview(review: Schemas["Review"]): Promise<void> {
  site.on(REVIEW, review);
  await openTable({ variant: "hard", position: A_GUESS, actions: ["resign"] });
  await follow("Review");
}

test("a review that is being written stays in view through a failed request", async () => {
  await openReview({ ...JUDGED, state: "working", done: 1, scores: null });
  site.on(REVIEW, errorPage(500));
  await wait(1000);
  seeNo("That didn't load");
  site.on(REVIEW, JUDGED);
  await wait(5000);
  see("Skill 33");
});

test("a review opens at the mistake, steps through the game, and plays a solution", async () => {
  await openReview(JUDGED);
  const timeline = () => get("slider", "Timeline");
  const opening = notice("This move lost the game: King of clubs to pile 3.");
  expect([opening.querySelector("p"), cardsThatAre("lit")]).toEqual([null, ["KC"]]);
  await press("Explain");
  expect(within(notice(/was a big mistake/)).getByRole("heading").textContent).toContain(
    "pile\u00a03",
  );
  expect(timeline()).toHaveValue("2");
  expect(select(".verdict.mistake")).toHaveLength(2);

  await press("Step forward");
  expect(timeline()).toHaveAttribute(
    "aria-valuetext",
    expect.stringContaining("It could not be won"),
  );
  expect(notice("This move lost the game")).toBeInTheDocument();
  expect(pileOf("KC")).toBe(3);
  await type("ArrowLeft");
  expect(timeline()).toHaveValue("2");
  await fill(timeline(), "0");
  expect(timeline()).toHaveAttribute("aria-valuetext", expect.stringContaining("It could be won"));

  const home = { position: position(), foundations: [13, 13, 13, 13], action: "finish" };
  const frames = [frame(), frame({ action: "KS-3" }), frame(home)];
  site.on("GET /api/v1/games/{id}/solution", { frames });
  await press("Watch a solution");
  await wait(1000);
  expect(get("heading", "A solution")).toBeInTheDocument();
  expect(timeline()).not.toHaveValue("0");
  await press("To the end");
  expect(pile(7)).toHaveAccessibleName(/empty/i);
});

test("a review tells bad luck from a blunder, and offers another try", async () => {
  await openReview(JUDGED);
  await press("Explain");
  expect(notice(/was a big mistake/)).toHaveTextContent(
    /had seen, the chance after this move was 0%.*best move it was 100%. It lost the game/,
  );
  expect([cardsThatAre("lit"), select(".odds-chart .mark").length]).toEqual([[], 2]);

  await press(/Skill.33.· Luck.25/);
  expect(all("dialog", "Skill and luck")[0]).toHaveTextContent("The coach is a program");
  expect(select("dialog .mark-counts dt").map(textOf)).toEqual([
    "Best moves",
    "Good moves",
    "Mistakes",
    "Big mistake",
  ]);
  await press(/^Bad luck/);
  expect(notice(/was bad luck/)).toHaveTextContent("King of spades to pile");
  expect(get("slider")).toHaveAttribute("aria-valuetext", expect.stringContaining("100% from"));

  site.on("POST /api/v1/games/{id}/try", ({ body: { frame, moves } }) =>
    frame === 2 && moves[0] === "KS-3" ? { ...BLUNDER, mark: "best", odds: 1 } : BLUNDER,
  );
  await press(/Skill.33/, "Correct the big mistake");
  await drag("KC", 3);
  expect(notice("That move is a mistake")).toBeInTheDocument();
  await press("Try again");
  await drag("KS", 3);
  expect(notice(/^Yes/)).toHaveTextContent(WHY);
  await press("Done", "Try again", "Show me");
  expect(cardsThatAre("lit")).toEqual(["KS"]);
});

test("a blunder that kept the win is told as both", async () => {
  const risk = frame({ action: "KS-3", choice: { ...BLUNDER, odds: 0.27 }, odds: 0.27 });
  await openReview({
    ...JUDGED,
    turning_point: null,
    frames: [frame(), risk, frame({ action: "6C-F" })],
  });
  expect(notice(/^This move was your biggest mistake: King of spades/)).toBeInTheDocument();
  await press("Explain");
  expect(notice(/next move.*was a big mistake/)).toHaveTextContent("could still be won");
  await press("Step forward");
  expect(notice("This move was a big mistake")).toHaveTextContent("could still be won");
  see("27% from the cards seen. It could be won.");
  await press("Step forward");
  expect(notice(/^This move was your biggest mistake/)).toBeInTheDocument();
});

test("Show me names every move of the best choice, and Back returns to the review", async () => {
  const choice = { ...BLUNDER, best: ["QC-2", "KS-3"] };
  await openReview({
    ...JUDGED,
    turning_point: 1,
    frames: [frame(), frame({ ...WRONG_KING, choice })],
  });
  const review = address();
  await press("Explain", "Try again", "Show me");
  expect(notice("Queen of clubs to pile 2, then King of spades to pile 3")).toHaveTextContent(
    /100% chance.*your move in the game 0%/,
  );
  history.back();
  await settle();
  expect([address(), all("heading", "Review").length]).toEqual([review, 1]);
  await press("Try again", "Back to the review");
  expect(get("slider", "Timeline")).toHaveValue("0");
});

test("a review shows its progress until the verdicts come", async () => {
  const clean = { ...JUDGED, turning_point: null, frames: [frame()] };
  await openReview({ ...clean, state: "working", done: 1, scores: null });
  expect(get("progressbar", /checked/)).toHaveAttribute("value", "1");
  site.on(REVIEW, clean);
  await wait(500);
  expect(notice(/^You made no mistake/)).toBeInTheDocument();
});
