import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { dealGame, type NewGame } from "../../game/opening";
import type { Game } from "../../game/server";
import type { Variant } from "../../rules/variants";
import { preferences } from "../../session/preferences";
import { attempt } from "../../ui/attempt";
import { formatDuration } from "../../ui/format";
import { share } from "../../ui/share";
import { GRADES } from "../common/GradeBadge";
import { shortName } from "../common/variants";

/** What to ask for, by the player's settings. A newcomer gets a gentle deal unless they chose. */
export function shuffleOf(variant: Variant, grade?: string): NewGame {
  const { winnable, seen_intro } = preferences.value;
  if (!winnable) return { variant };
  const wanted = grade ?? (seen_intro ? undefined : "gentle");
  return { variant, winnable, grade: GRADES.find((known) => known === wanted) };
}

/** Deals a game and goes to its table. */
export function useDealer() {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  const deal = async (wish: NewGame) => {
    setBusy(true);
    await attempt(async () => route(await dealGame(wish)));
    setBusy(false);
  };
  return { deal, busy };
}

export function shareDeal(variant: Variant, code: string, win?: Pick<Game, "elapsed_ms">): void {
  const name = shortName(variant);
  const words = win
    ? `I won this deal of ${name} in ${formatDuration(win.elapsed_ms)}. Can you beat that?`
    : `Try this deal of ${name}.`;
  share(`${words}\n${location.origin}/deal/${code}`);
}
