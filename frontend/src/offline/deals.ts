/** The winnable deals that this device keeps for offline play. */

import { t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../api/client";
import { connection } from "../api/connection";
import type { Game } from "../game/state";
import { ALL_VARIANTS } from "../rules/variants";
import { currentAccount } from "../session/me";
import { keepStorage, recall, remember } from "../session/storage";
import { newRecord, playerView } from "./server";
import { allRecords, OFFLINE_DEALS, type OfflineDeal, readRecord, writeRecord } from "./storage";

const DEALS_OF_EACH = 10;

function kept(): OfflineDeal[] {
  return (recall(OFFLINE_DEALS) as OfflineDeal[] | null) ?? [];
}

function hasRoom(deals: OfflineDeal[], variant: string): boolean {
  return deals.filter((deal) => deal.variant === variant).length < DEALS_OF_EACH;
}

function needsDeals(): boolean {
  const deals = kept();
  return ALL_VARIANTS.some((variant) => hasRoom(deals, variant));
}

async function topUpDeals(): Promise<void> {
  const offered = await unwrap(api.GET("/api/v1/offline/deals"));
  const deals = kept();
  const known = new Set(
    [...deals, ...allRecords().map(({ deal }) => deal)].map(({ code }) => code),
  );
  for (const deal of offered.deals) {
    if (!known.has(deal.code) && hasRoom(deals, deal.variant)) deals.push(deal);
  }
  remember(OFFLINE_DEALS, deals);
}

/** Starts a game from a kept deal, of the wanted grade if one is left. */
export function dealFromDevice({ variant, grade }: Schemas["NewGameRequest"]): Game {
  const deals = kept();
  const fitting = deals.filter((deal) => deal.variant === variant);
  const deal = fitting.find((each) => each.grade === grade) ?? fitting[0];
  if (!deal) {
    throw new Error(
      t`The site can't be reached, and this device has no more deals of this game. Another game may have some left.`,
    );
  }
  const record = newRecord(deal, currentAccount());
  writeRecord(record);
  if (!readRecord(record.game.id)) throw new Error(t`This device has no room to keep a game.`);
  remember(OFFLINE_DEALS, deals.toSpliced(deals.indexOf(deal), 1));
  keepStorage();
  return playerView(record);
}

/** A new site makes its first deals only when it is asked for them. */
const FIRST_RETRY_MS = 2000;

let retryMs = FIRST_RETRY_MS;
let isFetching = false;

export async function fetchMissingDeals(): Promise<void> {
  if (isFetching || !needsDeals() || connection.peek() === "offline") return;
  isFetching = true;
  try {
    await topUpDeals();
    retryMs = needsDeals() ? retryMs * 2 : FIRST_RETRY_MS;
    if (needsDeals()) setTimeout(fetchMissingDeals, retryMs / 2);
  } catch {
    // The next refresh tries again.
  }
  isFetching = false;
}
