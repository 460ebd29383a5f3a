import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { dealGame, type NewGame } from "../../game/opening";
import type { Game } from "../../game/server";
import { shortName, VARIANTS, type Variant } from "../../rules/variants";
import { preferences } from "../../session/preferences";
import { stored } from "../../session/storage";
import { attempt } from "../../ui/attempt";
import { formatDuration } from "../../ui/format";
import { share } from "../../ui/share";
import { GRADES, type Grade } from "../common/GradeBadge";
import { type Point, picture } from "../common/progress";

/** The grade last chosen on this device: "" for any, and null until the player has said. */
export const chosenGrade = stored<Grade | "" | null>("grade", (found) =>
  found === "" ? "" : (GRADES.find((known) => known === found) ?? null),
);

/** A newcomer gets a gentle deal unless they chose. */
export function wantedGrade(): Grade | "" {
  return chosenGrade.value ?? (preferences.value.seen_intro ? "" : "gentle");
}

/** Whether this device asks for fair deals, and null until the player has said. */
export const chosenFair = stored<boolean | null>("fair", (found) =>
  typeof found === "boolean" ? found : null,
);

/** A newcomer gets a fair deal unless they chose. */
export function wantsFair(): boolean {
  return chosenFair.value ?? !preferences.value.seen_intro;
}

/** Takes up the grade that a link to a new game names. A link without one asks for any. */
export function chooseLinkedGrade(variant: Variant, grade?: string): void {
  if (!VARIANTS[variant].hides_cards || !preferences.value.winnable) return;
  chosenGrade.update(() => GRADES.find((known) => known === grade) ?? null);
}

/** What to ask for, by the player's settings. */
export function shuffleOf(variant: Variant): NewGame {
  const { winnable } = preferences.value;
  if (!winnable) return { variant };
  return { variant, winnable, grade: wantedGrade() || undefined, fair: wantsFair() || undefined };
}

/** Deals a game and goes to its table. */
export function useDealer() {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  const deal = async (options: NewGame) => {
    setBusy(true);
    // A dialog's own entry in the history gives way to the new game.
    await attempt(async () => route(await dealGame(options), Boolean(history.state?.overGame)));
    setBusy(false);
  };
  return { deal, busy };
}

type Result = Pick<Game, "status" | "furthest" | "assisted" | "elapsed_ms"> &
  Partial<Pick<Game, "skill">>;

function challenge(deal: string, game?: Result): string {
  if (!game?.furthest) return `Try ${deal}.`;
  const how = game.assisted ? ", with help" : game.skill ? `, with skill ${game.skill}` : "";
  return game.status === "won"
    ? `I won ${deal} in ${formatDuration(game.elapsed_ms)}${how}. Can you beat that?`
    : `I got ${game.furthest}% of the way through ${deal}${how}. Can you finish it?`;
}

/** With a game, it also says how that went. */
export function shareDeal(variant: Variant, code: string, game?: Result, progress?: Point[]): void {
  const lines = [
    challenge(`this deal of ${shortName(variant)}`, game),
    game?.furthest && progress && picture(progress),
    `${location.origin}/deal/${code}`,
  ];
  share(lines.filter(Boolean).join("\n"));
}
