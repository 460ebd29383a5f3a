/** Stands in for the site at the table of a game whose cards are on this device. */

import { ApiError } from "../api/client";
import { refresh } from "../api/freshness";
import type { TakenAction } from "../game/ledger";
import {
  type Delivery,
  type Game,
  type GameServer,
  MOVED_ELSEWHERE,
  siteServer,
} from "../game/server";
import { fileGames, giveWayIfBehind } from "./filing";
import { amendRecord, type GameRecord, isFiled, isOwn, readRecord, writeRecord } from "./records";
import { playerView, take } from "./referee";

const NO_HELP = "Help comes from the site, which can't be reached. The game goes on without it.";

async function fetchGame(id: string): Promise<Game> {
  const record = readRecord(id);
  if (!record) return siteServer.fetchGame(id);
  const compare = (game: Game) => giveWayIfBehind(game) && refresh();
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
    const after = take(latest, action);
    if (typeof after === "string") return { record: latest, refusal: after };
    latest = after;
  }
  return { record: latest };
}

async function deliver(known: Game, actions: readonly TakenAction[]): Promise<Delivery> {
  const stored = readRecord(known.id);
  if (!stored) return siteServer.deliver(known, actions);
  const { record, refusal } = play(stored, known.version, actions);
  writeRecord(record);
  const game = playerView(record);
  if (readRecord(game.id)?.game.version !== game.version) {
    return { outcome: "failed", failure: "down" };
  }
  fileGames();
  return refusal ? { outcome: "refused", game, detail: refusal } : { outcome: "accepted", game };
}

/** Whatever needs the solver needs the site to have the game first. */
async function withHelp<Reply>(game: Game, ask: () => Promise<Reply>): Promise<Reply> {
  try {
    await fileGames();
    const record = readRecord(game.id);
    if (record?.refusal) throw new Error(`The site did not take this game. ${record.refusal}`);
    if (record && !isFiled(record)) throw new Error(NO_HELP);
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
