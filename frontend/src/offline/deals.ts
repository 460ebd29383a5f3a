/** The winnable deals that wait on this device. */

import { api, unwrap } from "../api/client";
import { currentAccount, OFFLINE_DEALS } from "../game/offline";
import type { NewGame } from "../game/opening";
import type { Game } from "../game/server";
import { ALL_VARIANTS } from "../rules/variants";
import { keepStorage, recall, remember } from "../session/storage";
import { allRecords, type OfflineDeal, readRecord, writeRecord } from "./records";
import { begin, playerView } from "./referee";

const DEALS_OF_EACH = 10;

function kept(): OfflineDeal[] {
  return (recall(OFFLINE_DEALS) as OfflineDeal[] | null) ?? [];
}

function hasRoom(deals: OfflineDeal[], variant: string): boolean {
  return deals.filter((deal) => deal.variant === variant).length < DEALS_OF_EACH;
}

export function needsDeals(): boolean {
  const deals = kept();
  return ALL_VARIANTS.some((variant) => hasRoom(deals, variant));
}

export async function topUpDeals(): Promise<void> {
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

/** Of the wanted grade, if one is left. */
export function dealFromDevice({ variant, grade }: NewGame): Game {
  const deals = kept();
  const fitting = deals.filter((deal) => deal.variant === variant);
  const deal = fitting.find((each) => each.grade === grade) ?? fitting[0];
  if (!deal) {
    throw new Error(
      "The site can't be reached, and this device has used up its deals of this game. Another game may have some left.",
    );
  }
  const record = begin(deal, currentAccount());
  writeRecord(record);
  if (!readRecord(record.game.id)) throw new Error("This device has no room to keep a game.");
  remember(OFFLINE_DEALS, deals.toSpliced(deals.indexOf(deal), 1));
  keepStorage();
  return playerView(record);
}
