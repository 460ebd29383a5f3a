import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { formatDuration, isolate } from "../../ui/format";
import type { Point } from "../common/progress";
import type { BoardName } from "./boards";

export type Mate = Schemas["Mate"];

const REFRESH_MS = 20_000;

/** Who in the player's leagues has begun a board, best first. It is an extra, so a failure is empty. */
export function useMates({ date, variant }: BoardName): Mate[] {
  const username = me.value?.username;
  const params = { path: { date, variant } };
  const load = async () =>
    username ? unwrap(api.GET("/api/v1/daily/{date}/{variant}/mates", { params })) : undefined;
  return useQuery(load, [date, variant, username]).data?.results ?? [];
}

/** Nothing until they have begun the board. */
export function useMateProgress({ date, variant }: BoardName, username: string): Point[] | null {
  const params = { path: { date, variant, username } };
  const load = async () => ({
    username,
    ...(await unwrap(api.GET("/api/v1/daily/{date}/{variant}/mates/{username}", { params }))),
  });
  const { data } = useQuery(load, [date, variant, username], { everyMs: REFRESH_MS });
  return data?.username === username ? data.progress : null;
}

export function mateOption({ username, furthest, elapsed_ms }: Mate) {
  const result = furthest === 100 ? formatDuration(elapsed_ms) : `${furthest}%`;
  return { value: username, label: `${isolate(username)} (${result})` };
}
