/** Does for a game on the device what the server does for any other. */

import { clockOf, type TakenAction } from "../game/ledger";
import { applyAction, type Play, playOf } from "../game/play";
import type { Game } from "../game/server";
import { SUITS, UNSEEN } from "../rules/cards";
import { finishingLine } from "../rules/endings";
import { parseMove } from "../rules/moves";
import { formatPosition, parsePosition } from "../rules/position";
import { howFar, makesProgress } from "../rules/progress";
import type { Step } from "../rules/steps";
import { impasseOf } from "./impasse";
import type { GameRecord, OfflineDeal } from "./records";

const MAX_ACTIONS = 20_000;
const TOO_LONG =
  "A game may have 20,000 actions. Now only moves that make progress, finish and resign are taken.";

export function begin(deal: OfflineDeal, account: number | null): GameRecord {
  const game: Game = {
    id: crypto.randomUUID(),
    variant: deal.variant,
    grade: deal.grade,
    position: deal.position,
    started_at: new Date().toISOString(),
    foundations: [...parsePosition(deal.variant, deal.position).foundations],
    status: "playing",
    trail: "",
    ...{ version: 0, depth: 0, moves: 0, undos: 0, elapsed_ms: 0, how_far: 0, furthest: 0 },
    ...{ paused: false, assisted: false, stuck: false, circling: false, can_finish: false },
    ...{ offline: true, winnable: true, fair: false, deal: null, daily: null, skill: null },
    ...{ timed: false, breaks: 0, max_breaks: 0, may_resign: true, may_get_help: true },
  };
  return { deal, account, startedAt: Date.now(), actions: [], game, filed: null };
}

/** The record after an action, or else why it cannot be taken. */
export function take(record: GameRecord, action: TakenAction): GameRecord | string {
  const { game, deal } = record;
  const before = playOf(game);
  const after = applyAction(before, action.text);
  if (!after) return "That can't be played now.";
  if (game.version >= MAX_ACTIONS && !leadsToAnEnd(before, action.text)) return TOO_LONG;
  const { position, trail, depth, moves, undos, status, paused } = after;
  const reached = howFar(parsePosition(deal.variant, deal.position), position);
  const impasse = impasseOf(position);
  return {
    ...record,
    actions: [...record.actions, action],
    game: {
      ...{ ...game, depth, moves, undos, status, paused },
      version: game.version + 1,
      position: formatPosition(position),
      foundations: [...position.foundations],
      trail: trail.map(formatStep).join(""),
      stuck: impasse === "stuck",
      circling: impasse === "circling",
      can_finish: status === "playing" && finishingLine(position).length > 0,
      how_far: reached,
      furthest: Math.max(game.furthest, reached),
    },
  };
}

/** The game as the server would send it: at this moment, and without its face-down cards. */
export function playerView({ game, startedAt, actions }: GameRecord): Game {
  const dealt: Game = { ...game, status: "playing", paused: false };
  const { elapsedMs } = clockOf({ game: dealt, receivedAt: startedAt, actions });
  const { position } = playOf(game);
  const piles = position.piles.map(({ cards, down }) => ({
    down,
    cards: cards.map((card, index) => (index < down ? UNSEEN : card)),
  }));
  return { ...game, elapsed_ms: elapsedMs, position: formatPosition({ ...position, piles }) };
}

function leadsToAnEnd({ position }: Play, action: string): boolean {
  const move = parseMove(action);
  return move ? makesProgress(position, move) : ["finish", "resign"].includes(action);
}

function formatStep({ source, target, count, turnsCard }: Step): string {
  const place = "suit" in target ? SUITS.toLowerCase().charAt(target.suit) : target.pile + 1;
  return `${source + 1}${place}${String(count).padStart(2, "0")}${turnsCard ? "+" : "."}`;
}
