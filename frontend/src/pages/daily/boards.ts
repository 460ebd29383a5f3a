import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";

export type Board = Schemas["Board"];
export type Entry = Schemas["PlacedEntry"];
export type Streak = Schemas["Streak"];

export interface BoardName {
  date: string;
  variant: string;
}

/** A board's Start screen, or one of the pages below it. */
export function boardLink({ date, variant }: BoardName, page = ""): string {
  return `/daily/${date}/${variant}${page && `/${page}`}`;
}

export function fetchBoard({ date, variant }: BoardName): Promise<Board> {
  return unwrap(api.GET("/api/v1/daily/{date}/{variant}", { params: { path: { date, variant } } }));
}

export type Today = Schemas["Today"] & {
  /** When the day ends on `performance.now()`'s scale, which the device's clock cannot shift. */
  deadline: number;
};

async function fetchToday(): Promise<Today> {
  const today = await unwrap(api.GET("/api/v1/daily"));
  const remaining = Date.parse(today.ends_at) - Date.parse(today.now);
  return { ...today, deadline: performance.now() + remaining };
}

export function useToday(refreshMs?: number) {
  return useQuery(fetchToday, [], refreshMs);
}
