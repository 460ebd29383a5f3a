/** Does the server's work for a game whose cards are on this device. */

import { t } from "@lingui/core/macro";
import { ApiError } from "../api/client";
import { refresh } from "../api/refresh";
import { type GameServer, MOVED_ELSEWHERE, type SendResult, siteServer } from "../game/server";
import {
  applyAction,
  clockOf,
  type Game,
  type Play,
  playOf,
  type TakenAction,
} from "../game/state";
import { SUITS, UNSEEN } from "../rules/cards";
import { legalMoves, parseMove, type Step, stepFor, takeStep } from "../rules/moves";
import { formatPosition, type Position, parsePosition } from "../rules/position";
import { finishingLine, howFar, isWon, makesProgress } from "../rules/progress";
import {
  amendRecord,
  type GameRecord,
  isOwn,
  isUploaded,
  type OfflineDeal,
  readRecord,
  writeRecord,
} from "./storage";
import { dropIfBehind, uploadGames } from "./upload";

const MAX_ACTIONS = 20_000;
const TOO_LONG = t`A game may have 20,000 actions. Now only moves that make progress, finish and resign are taken.`;

export function newRecord(deal: OfflineDeal, account: number | null): GameRecord {
  const game: Game = {
    id: crypto.randomUUID(),
    variant: deal.variant,
    mode: "offline",
    grade: deal.grade,
    position: deal.position,
    started_at: new Date().toISOString(),
    foundations: [...parsePosition(deal.variant, deal.position).foundations],
    status: "playing",
    trail: "",
    ...{ version: 0, depth: 0, moves: 0, undos: 0, elapsed_ms: 0, how_far: 0, furthest: 0 },
    ...{ paused: false, assisted: false, stuck: false, circling: false, can_finish: false },
    ...{ offline: true, winnable: true, fair: false, deal: null, daily: null, skill: null },
    ms_left: null,
    ...{ timed: false, breaks: 0, max_breaks: 0, may_resign: true, may_get_help: true },
  };
  return { deal, account, startedAt: Date.now(), actions: [], game, filed: null };
}

/** The record after an action, or else why it cannot be taken. */
export function takeAction(record: GameRecord, action: TakenAction): GameRecord | string {
  const { game, deal } = record;
  const before = playOf(game);
  const after = applyAction(before, action.text);
  if (!after) return t`That can't be played now.`;
  if (game.version >= MAX_ACTIONS && !leadsToAnEnd(before, action.text)) return TOO_LONG;
  const { position, trail, depth, moves, undos, status, paused } = after;
  const reached = howFar(parsePosition(deal.variant, deal.position), position);
  const deadEnd = deadEndOf(position);
  return {
    ...record,
    actions: [...record.actions, action],
    game: {
      ...{ ...game, depth, moves, undos, status, paused },
      version: game.version + 1,
      position: formatPosition(position),
      foundations: [...position.foundations],
      trail: trail.map(formatStep).join(""),
      stuck: deadEnd === "stuck",
      circling: deadEnd === "circling",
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

const CIRCLING_CAP = 400;

/** As in games/rules/moves.py. Null if progress is possible, or the search passed its cap. */
export function deadEndOf(position: Position): "stuck" | "circling" | null {
  if (isWon(position)) return null;
  if (!legalMoves(position).length) return "stuck";
  const queue = [position];
  const seen = new Set([arrangement(position)]);
  for (const current of queue) {
    for (const move of legalMoves(current)) {
      const step = stepFor(current, move);
      const after = step ? takeStep(current, step) : current;
      if (makesProgress(current, move) || isWon(after)) return null;
      if (!seen.has(arrangement(after))) queue.push(after);
      seen.add(arrangement(after));
    }
    if (seen.size > CIRCLING_CAP) return null;
  }
  return "circling";
}

/** Which column a pile stands in makes no difference to what can happen. */
function arrangement({ piles }: Position): string {
  const texts = piles.map(({ cards }) => cards.join(""));
  return texts.sort().join("/");
}

const NO_HELP = t`Help comes from the site, which can't be reached. The game goes on without it.`;

async function fetchGame(id: string): Promise<Game> {
  const record = readRecord(id);
  if (!record) return siteServer.fetchGame(id);
  const compare = (game: Game) => dropIfBehind(game) && refresh();
  if (record.filed !== null) siteServer.fetchGame(id).then(compare, () => {});
  return playerView(record);
}

/** As on the site, actions that the log has already are skipped, and those before a bad one stand. */
function play(record: GameRecord, version: number, actions: readonly TakenAction[]) {
  const logged = record.actions.slice(version, version + actions.length);
  const fits = logged.every(({ text }, index) => text === actions[index]?.text);
  if (!fits || version > record.actions.length) return { record, refusal: MOVED_ELSEWHERE };
  let latest = record;
  for (const action of actions.slice(logged.length)) {
    const after = takeAction(latest, action);
    if (typeof after === "string") return { record: latest, refusal: after };
    latest = after;
  }
  return { record: latest };
}

async function deliver(known: Game, actions: readonly TakenAction[]): Promise<SendResult> {
  const stored = readRecord(known.id);
  if (!stored) return siteServer.deliver(known, actions);
  const { record, refusal } = play(stored, known.version, actions);
  writeRecord(record);
  const game = playerView(record);
  if (readRecord(game.id)?.game.version !== game.version) {
    return { outcome: "failed", failure: "down" };
  }
  uploadGames();
  return refusal ? { outcome: "refused", game, detail: refusal } : { outcome: "accepted", game };
}

/** Uploads the game before asking for a hint or the odds, which only the site can give. */
async function withHelp<Reply>(game: Game, ask: () => Promise<Reply>): Promise<Reply> {
  try {
    await uploadGames();
    const record = readRecord(game.id);
    if (record?.refusal)
      throw new Error(t`The site did not take this game. ${{ reason: record.refusal }}`);
    if (record && !isUploaded(record)) throw new Error(NO_HELP);
    const reply = await ask();
    amendRecord(game.id, (latest) => ({ game: { ...latest.game, assisted: true } }));
    return reply;
  } catch (error) {
    throw error instanceof ApiError && error.status === 0 ? new Error(NO_HELP) : error;
  }
}

const deviceServer: GameServer = {
  fetchGame,
  deliver,
  fetchHint: (game) => withHelp(game, () => siteServer.fetchHint(game)),
  fetchOdds: (game) => withHelp(game, () => siteServer.fetchOdds(game)),
};

export function serverOf(id: string): GameServer {
  const record = readRecord(id);
  return record && isOwn(record) ? deviceServer : siteServer;
}
