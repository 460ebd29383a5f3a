/** Hands the site what was played on this device. */

import { ApiError, api, unwrap } from "../api/client";
import { connection } from "../api/connection";
import { refresh } from "../api/freshness";
import { currentAccount } from "../game/offline";
import type { Game } from "../game/server";
import { toast } from "../ui/Toasts";
import {
  allRecords,
  amendRecord,
  dropRecord,
  type GameRecord,
  isFiled,
  isOwn,
  readRecord,
} from "./records";

const MAX_BATCH = 200;
const TIMEOUT_MS = 15_000;
const RETRY_MS = 30_000;
/** Filed games keep their cards here while unfinished, since the network may go again. */
const MOST_FILED_GAMES = 10;
const REFUSALS = [400, 404, 409, 413];
/** A proxy, or a site that is set up wrongly, can answer any request with one of those. */
const NOT_ABOUT_THE_LOG = ["server_error", "bad_request"];

let queued: Promise<void> | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

/** One tab at a time, or each would make a stranger into a different guest. It never throws. */
export function fileGames(): Promise<void> {
  queued ??= navigator.locks.request("yukon.filing", async () => {
    queued = undefined;
    clearTimeout(retry);
    adoptGuestGames();
    const waiting = allRecords().filter((each) => isOwn(each) && !isFiled(each) && !each.refusal);
    const changesLists = [];
    for (const { game } of waiting) changesLists.push(await fileGame(game.id));
    dropSpareRecords();
    if (changesLists.includes(true)) refresh();
  }) as unknown as Promise<void>;
  return queued;
}

/** Those that the site has too, since it moved them to the account at the login. */
function adoptGuestGames(): void {
  const account = currentAccount();
  if (account === null) return;
  for (const { game } of allRecords().filter((record) => record.account === null)) {
    amendRecord(game.id, () => ({ account }));
  }
}

/** Whether the game has just appeared on the site, ended there, or been refused. */
async function fileGame(id: string): Promise<boolean> {
  let isNews = false;
  try {
    for (let record = readRecord(id); record && !isFiled(record); record = readRecord(id)) {
      if (connection.peek() === "offline") break;
      const game = await sendBatch(record);
      isNews ||= record.filed === null || game.status !== "playing";
      const filed = Math.min(game.version, (record.filed ?? 0) + MAX_BATCH, record.actions.length);
      amendRecord(id, () => ({ filed }));
      isNews = giveWayIfBehind(game) || isNews;
      // A full device would otherwise send the same batch for ever.
      if (readRecord(id)?.filed !== filed) break;
    }
  } catch (error) {
    if (isFaultOfLog(error)) return refuse(id, error);
    clearTimeout(retry);
    retry = setTimeout(fileGames, RETRY_MS);
  }
  return isNews;
}

/** Any other fault may pass, or be mended by a login. */
function isFaultOfLog(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return REFUSALS.includes(error.status) && !NOT_ABOUT_THE_LOG.includes(error.code);
}

function sendBatch({ game, deal, account, startedAt, actions, filed }: GameRecord): Promise<Game> {
  const version = filed ?? 0;
  const batch = actions.slice(version, version + MAX_BATCH);
  const now = Date.now();
  const body = {
    id: game.id,
    deal: deal.code,
    account,
    started_ago_ms: Math.max(now - startedAt, 0),
    version,
    actions: batch.map(({ text }) => text),
    ago_ms: batch.map(({ at }) => Math.max(now - at, 0)),
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return unwrap(api.POST("/api/v1/offline/games", { body, signal }));
}

function refuse(id: string, { code, message }: ApiError): true {
  const refusal = code === "version_conflict" ? "It was also played on somewhere else." : message;
  amendRecord(id, () => ({ refusal }));
  toast(`The site did not take an offline game. ${refusal}`);
  return true;
}

/** A game that went on from here on another device is from then on the site's alone. */
export function giveWayIfBehind({ id, version }: Game): boolean {
  const record = readRecord(id);
  const isBehind = record !== undefined && isFiled(record) && version > record.actions.length;
  if (isBehind) dropRecord(id);
  return isBehind;
}

/** Only ever what the site has in full. */
function dropSpareRecords(): void {
  const filed = allRecords().filter(isFiled);
  const inPlay = filed.filter((each) => isOwn(each) && each.game.status === "playing");
  const kept = inPlay.slice(-MOST_FILED_GAMES);
  for (const record of filed) if (!kept.includes(record)) dropRecord(record.game.id);
}
