import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";

export type Point = Schemas["Point"];

const TENTHS = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90];
/** About three cards. Less is a slip of the finger, or a look at a card. */
const SETBACK = 6;
/** A tenth is slow if it took this many times the average. */
const SLOW = 1.5;

/** How far one of the player's own games was over time. It is loaded again when `state` changes. */
export function useProgress(id: string | undefined, state: unknown): Point[] | undefined {
  const load = async () =>
    id ? unwrap(api.GET("/api/v1/games/{id}/progress", { params: { path: { id } } })) : undefined;
  return useQuery(load, [id, state]).data?.progress;
}

export function howFarAt(points: readonly Point[], ms: number): number {
  return points.findLast(({ at_ms }) => at_ms <= ms)?.how_far ?? 0;
}

/** A square for each tenth of the way: quick, slow, turned back from, or not passed. */
export function picture(points: readonly Point[]): string {
  const reached = (goal: number) => points.find(({ how_far }) => how_far >= goal)?.at_ms ?? NaN;
  const times = TENTHS.map((from) => reached(from + 10) - reached(from));
  const passed = times.filter(Number.isFinite);
  const average = passed.reduce((sum, ms) => sum + ms, 0) / passed.length;
  const squares: string[] = times.map((ms) => (ms > SLOW * average ? "🟨" : ms >= 0 ? "🟩" : "⬛"));
  let [peak, last] = [0, 0];
  for (const { how_far } of points) {
    if (how_far > last) peak = how_far;
    if (peak - how_far >= SETBACK) squares[Math.floor(peak / 10)] = "🟥";
    last = how_far;
  }
  return squares.join("");
}
