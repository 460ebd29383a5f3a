import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { attempt } from "../../ui/attempt";

export type Race = Schemas["Race"];
export type Racer = Schemas["RacePlayer"];
export type RaceChoice = Schemas["RaceChoiceRequest"];
export type Step = "join" | "leave" | "start" | "rematch";

export const MAX_PLAYERS = 10;
/** What a new lobby starts with: a race should be about speed, and open to a newcomer. */
export const FIRST_CHOICE: RaceChoice = { variant: "kings", grade: "gentle" };

export function raceLink(code: string, ...rest: number[]): string {
  return ["/race", code, ...rest].join("/");
}

export function fetchRace(code: string): Promise<Race> {
  return unwrap(api.GET("/api/v1/races/{code}", { params: { path: { code } } }));
}

export function fetchResult(code: string, number: number): Promise<Race> {
  const params = { path: { code, number } };
  return unwrap(api.GET("/api/v1/races/{code}/results/{number}", { params }));
}

export function takeStep(code: string, step: Step): Promise<Race> {
  return unwrap(api.POST(`/api/v1/races/{code}/${step}`, { params: { path: { code } } }));
}

export function makeRace(body: Schemas["NewRaceRequest"]): Promise<Race> {
  return unwrap(api.POST("/api/v1/races", { body }));
}

/** The address of the race that a game is still running in, if any. */
export async function raceOfGame(game: string): Promise<string | undefined> {
  const { results } = await unwrap(api.GET("/api/v1/races", { params: { query: { game } } }));
  return results[0]?.status === "racing" ? raceLink(results[0].code) : undefined;
}

/** Makes or joins a race, one at a time, and goes to it. */
export function useRaceMaker() {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  const enter = async (make: () => Promise<Race>) => {
    setBusy(true);
    await attempt(async () => route(raceLink((await make()).code)));
    setBusy(false);
  };
  return { enter, busy };
}

export function everyone(race: Race): Racer[] {
  return [...race.players, ...race.waiting];
}

export function ownPart(race: Race): Racer | undefined {
  return everyone(race).find(({ mine }) => mine);
}

/** Those with a place, then the rest as they stand. */
export function inOrder(players: readonly Racer[]): Racer[] {
  const rank = ({ place, status, how_far }: Racer) =>
    place ?? MAX_PLAYERS + (status === "forfeited" ? 300 : 101) - how_far;
  return [...players].sort((one, other) => rank(one) - rank(other));
}
