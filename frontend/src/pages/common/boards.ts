/** Daily boards as data: their addresses, their requests, and the mate chosen for the pace bar. */

import { api, type Schemas, unwrap } from "../../api/client";
import { recent } from "../../api/recent";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { noteDay } from "../../session/site";
import { stored } from "../../session/storage";

export type Board = Schemas["Board"];
export type Entry = Schemas["PlacedEntry"];
export type Streak = Schemas["OwnStreak"];

export interface BoardName {
  date: string;
  variant: string;
}

/** A board's Start screen, or one of the pages below it. */
export function boardLink({ date, variant }: BoardName, page = ""): string {
  return `/daily/${date}/${variant}${page && `/${page}`}`;
}

export function replayLink(board: BoardName, username: string): string {
  return boardLink(board, `replay/${encodeURIComponent(username)}`);
}

/** Whether a board's replays and solution are open to the player. A winner has seen every card. */
export function canWatch(board: { closed: boolean }, entry?: { won: boolean } | null): boolean {
  return board.closed || Boolean(entry?.won);
}

export function fetchBoard({ date, variant }: BoardName): Promise<Board> {
  return unwrap(api.GET("/api/v1/daily/{date}/{variant}", { params: { path: { date, variant } } }));
}

export type Today = Schemas["Today"];

const fetchToday = recent(async (): Promise<Today> => {
  const today = await unwrap(api.GET("/api/v1/daily"));
  noteDay(today);
  return today;
}, 20_000);

export function useToday() {
  return useQuery(fetchToday, []);
}

/** The name under which a board's changes are announced. */
export function boardTopic({ date, variant }: BoardName): string {
  return `board:${date}:${variant}`;
}

/** For each account on this device, the league mate whose pace its daily games show. */
const chosen = stored<Record<string, unknown>>("pace", Object);

export function paceMate(): string {
  const name = chosen.value[me.value?.account ?? ""];
  return typeof name === "string" ? name : "";
}

export function choosePaceMate(name: string): void {
  chosen.update((all) => ({ ...all, [me.value?.account ?? ""]: name }));
}
