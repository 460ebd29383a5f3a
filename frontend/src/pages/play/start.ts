/** Deals, opens and shares a game. */

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, isTemporary, type Schemas, unwrap } from "../../api/client";
import { dropOldGames, savedGames } from "../../game/queue";
import { type GameServer, siteServer } from "../../game/server";
import { type Game, type LocalGame, localGameOf } from "../../game/state";
import { OFFLINE_DEALS, OFFLINE_GAME } from "../../offline/storage";
import { shortName, VARIANTS, type Variant } from "../../rules/variants";
import { hasPlayed, preferences, setPreference } from "../../session/preferences";
import { recall, stored } from "../../session/storage";
import { formatDuration, formatPercent } from "../../ui/format";
import { share } from "../../ui/share";
import { attempt, toast } from "../../ui/Toasts";
import { GRADES, type Grade } from "../common/deals";
import { type Point, picture } from "../common/progress";

type NewGame = Schemas["NewGameRequest"];

/** What a table starts from. */
export interface OpenedGame {
  server: GameServer;
  local: LocalGame;
  /** The player has just asked for it, and not for a deal on which others have times. */
  isOwnShuffle: boolean;
}

/** On a train a request may hang, where elsewhere it would fail. */
const DEAL_PATIENCE_MS = 5000;

let justDealt: Omit<OpenedGame, "server"> | null = null;

/** The address of a game's table, which will open on this game without fetching it again. */
export function tableOf(game: Game, isOwnShuffle = false): string {
  justDealt = { local: localGameOf(game), isOwnShuffle };
  return `/game/${game.id}`;
}

/** Deals a game, and returns the address of its table. */
export async function dealGame(body: NewGame): Promise<string> {
  const canDealHere = !body.deal && !body.position && recall(OFFLINE_DEALS);
  const signal = canDealHere ? AbortSignal.timeout(DEAL_PATIENCE_MS) : undefined;
  try {
    const game = await unwrap(api.POST("/api/v1/games", { body, signal }));
    // A newcomer did not ask for a fair deal, and so is not told.
    if (body.fair && !game.fair && hasPlayed()) {
      toast(t`This deal can be won, but you may have to guess. No other was ready.`);
    }
    return tableOf(game, !body.deal);
  } catch (error) {
    if (!canDealHere || !isTemporary(error)) throw error;
    return tableOf((await import("../../offline/deals")).dealFromDevice(body), true);
  }
}

export async function openGame(id: string): Promise<OpenedGame> {
  const server = recall(OFFLINE_GAME + id)
    ? (await import("../../offline/server")).serverOf(id)
    : siteServer;
  const dealt = justDealt?.local.game.id === id ? justDealt : null;
  justDealt = null;
  const latest = unsentGame(id) ?? dealt?.local ?? (await fetchOrRecall(id, server));
  // Another tab may have moved while the server was asked.
  const local = unsentGame(id) ?? latest;
  savedGames.write(local);
  dropOldGames();
  const { variant, status } = local.game;
  if (status === "playing" && variant !== preferences.value.variant)
    setPreference("variant", variant);
  return { server, local, isOwnShuffle: dealt?.isOwnShuffle ?? false };
}

function unsentGame(id: string): LocalGame | undefined {
  const saved = savedGames.read(id);
  return saved?.actions.length ? saved : undefined;
}

/** Falls back to the device's copy while the server is unreachable. */
async function fetchOrRecall(id: string, server: GameServer): Promise<LocalGame> {
  try {
    return localGameOf(await server.fetchGame(id));
  } catch (error) {
    const saved = savedGames.read(id);
    if (saved && isTemporary(error)) return saved;
    throw error;
  }
}

/** The grade last chosen on this device: "" for any, and null until the player has said. */
export const chosenGrade = stored<Grade | "" | null>("grade", (found) =>
  found === "" ? "" : (GRADES.find((known) => known === found) ?? null),
);

/** A newcomer gets a gentle deal unless they chose. */
export function wantedGrade(): Grade | "" {
  return chosenGrade.value ?? (hasPlayed() ? "" : "gentle");
}

/** Whether this device asks for fair deals, and null until the player has said. */
export const chosenFair = stored<boolean | null>("fair", (found) =>
  typeof found === "boolean" ? found : null,
);

/** A newcomer gets a fair deal unless they chose. */
export function wantsFair(): boolean {
  return chosenFair.value ?? !hasPlayed();
}

/** Remembers the grade that a link to a new game names. */
export function chooseLinkedGrade(variant: Variant, grade?: string): void {
  const linked = GRADES.find((known) => known === grade);
  if (linked && VARIANTS[variant].hides_cards && preferences.value.winnable)
    chosenGrade.update(() => linked);
}

/** What to ask for, by the player's settings. */
export function shuffleOf(variant: Variant): NewGame {
  const { winnable } = preferences.value;
  if (!winnable) return { variant };
  return { variant, winnable, grade: wantedGrade() || undefined, fair: wantsFair() || undefined };
}

/** What to offer after a game that was not won: a lower grade, and below the lowest, Easy Yukon. */
export function easierThan({ variant, grade, winnable }: Game): NewGame | undefined {
  const lower = grade ? GRADES[GRADES.indexOf(grade) - 1] : "gentle";
  if (VARIANTS[variant].hides_cards && lower)
    return { variant, winnable: true, grade: lower, fair: true };
  if (variant !== "easy" || !winnable) return { variant: "easy", winnable: true };
}

/** Deals a game and goes to its table. */
export function useDealer() {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  const deal = async (options: NewGame) => {
    setBusy(true);
    // Replaces the history entry that an open dialog added.
    await attempt(async () => route(await dealGame(options), Boolean(history.state?.overGame)));
    setBusy(false);
  };
  return { deal, busy };
}

/** Why a game sets no time when its player may have known the cards, by the API's `no_time`. */
export const KNOWN_DEAL: Record<string, string | undefined> = {
  repeat: t`Only your first game of a deal can set a time.`,
  late: t`This was a daily board. Its solution is public, so a game of it sets no time.`,
  seen: t`You have seen this deal's hidden cards, so your game sets no time.`,
};

type Result = Pick<Game, "status" | "furthest" | "assisted" | "elapsed_ms"> &
  Partial<Pick<Game, "skill">>;

function challenge(game: string, result?: Result): string {
  if (!result?.furthest) return t`Try this deal of ${game}.`;
  const { status, assisted, skill } = result;
  const [time, percent] = [formatDuration(result.elapsed_ms), formatPercent(result.furthest)];
  if (status === "won") {
    if (assisted) return t`I won this deal of ${game} in ${time}, with help. Can you win faster?`;
    return skill
      ? t`I won this deal of ${game} in ${time}, with skill ${skill}. Can you win faster?`
      : t`I won this deal of ${game} in ${time}. Can you win faster?`;
  }
  if (assisted)
    return t`I got ${percent} of the way through this deal of ${game}, with help. Can you finish it?`;
  return skill
    ? t`I got ${percent} of the way through this deal of ${game}, with skill ${skill}. Can you finish it?`
    : t`I got ${percent} of the way through this deal of ${game}. Can you finish it?`;
}

/** With a game, it also says how that went. */
export function shareDeal(variant: Variant, code: string, game?: Result, progress?: Point[]): void {
  const lines = [
    challenge(shortName(variant), game),
    game?.furthest && progress && picture(progress),
    `${location.origin}/deal/${code}`,
  ];
  share(lines.filter(Boolean).join("\n"));
}
