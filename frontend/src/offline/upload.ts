/** Sends the site the games that were played on this device. */

import { t } from "@lingui/core/macro";
import { ApiError, api, unwrap } from "../api/client";
import { connection } from "../api/connection";
import { refresh } from "../api/refresh";
import { actionFields, MAX_BATCH, timeout } from "../game/server";
import type { Game } from "../game/state";
import { currentAccount } from "../session/me";
import { toast } from "../ui/Toasts";
import {
  allRecords,
  amendRecord,
  dropRecord,
  type GameRecord,
  isOwn,
  isUploaded,
  readRecord,
} from "./storage";

const RETRY_MS = 30_000;
/** Uploaded games keep their cards here while unfinished, since the network may go again. */
const MOST_UPLOADED_GAMES = 10;
const REFUSALS = [400, 404, 409, 413];
/** A proxy, or a site that is set up wrongly, can answer any request with one of those. */
const NOT_ABOUT_THE_LOG = ["server_error", "bad_request"];

let queued: Promise<void> | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

/** One tab at a time, or a visitor with no session would become a new guest in each. It never throws. */
export function uploadGames(): Promise<void> {
  queued ??= navigator.locks.request("yukon.filing", async () => {
    queued = undefined;
    clearTimeout(retry);
    adoptGuestGames();
    const waiting = allRecords().filter(
      (each) => isOwn(each) && !isUploaded(each) && !each.refusal,
    );
    const changesLists = [];
    for (const { game } of waiting) changesLists.push(await uploadGame(game.id));
    dropSpareRecords();
    if (changesLists.includes(true)) refresh();
  }) as unknown as Promise<void>;
  return queued;
}

/** Gives a guest's games to the account, as the site did with its copies at the login. */
function adoptGuestGames(): void {
  const account = currentAccount();
  if (account === null) return;
  for (const { game } of allRecords().filter((record) => record.account === null)) {
    amendRecord(game.id, () => ({ account }));
  }
}

/** Whether the game has just appeared on the site, ended there, or been refused. */
async function uploadGame(id: string): Promise<boolean> {
  let isNews = false;
  try {
    for (let record = readRecord(id); record && !isUploaded(record); record = readRecord(id)) {
      if (connection.peek() === "offline") break;
      const game = await sendBatch(record);
      isNews ||= record.filed === null || game.status !== "playing";
      const filed = Math.min(game.version, (record.filed ?? 0) + MAX_BATCH, record.actions.length);
      amendRecord(id, () => ({ filed }));
      isNews = dropIfBehind(game) || isNews;
      // A full device would otherwise send the same batch for ever.
      if (readRecord(id)?.filed !== filed) break;
    }
  } catch (error) {
    if (isFaultOfLog(error)) return refuse(id, error);
    clearTimeout(retry);
    retry = setTimeout(uploadGames, RETRY_MS);
  }
  return isNews;
}

/** Whether the site rejected the game itself. Any other error is retried. */
function isFaultOfLog(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return REFUSALS.includes(error.status) && !NOT_ABOUT_THE_LOG.includes(error.code);
}

function sendBatch({ game, deal, account, startedAt, actions, filed }: GameRecord): Promise<Game> {
  const version = filed ?? 0;
  const batch = actions.slice(version, version + MAX_BATCH);
  const body = {
    id: game.id,
    deal: deal.code,
    account,
    started_ago_ms: Math.max(Date.now() - startedAt, 0),
    version,
    ...actionFields(batch),
  };
  return unwrap(api.POST("/api/v1/offline/games", { body, signal: timeout() }));
}

function refuse(id: string, { code, message }: ApiError): true {
  const refusal = code === "version_conflict" ? t`It was also played on somewhere else.` : message;
  amendRecord(id, () => ({ refusal }));
  toast(t`The site did not take an offline game. ${{ reason: refusal }}`);
  return true;
}

/** Drops the device's copy of a game that was played further on another device. */
export function dropIfBehind({ id, version }: Game): boolean {
  const record = readRecord(id);
  const isBehind = record !== undefined && isUploaded(record) && version > record.actions.length;
  if (isBehind) dropRecord(id);
  return isBehind;
}

/** Drops only games that the site has in full. */
function dropSpareRecords(): void {
  const filed = allRecords().filter(isUploaded);
  const inPlay = filed.filter((each) => isOwn(each) && each.game.status === "playing");
  const kept = inPlay.slice(-MOST_UPLOADED_GAMES);
  for (const record of filed) if (!kept.includes(record)) dropRecord(record.game.id);
}
