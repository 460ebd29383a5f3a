/** Races as data: the requests, the server's clock, and the wording of results. */

import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { shortName, VARIANTS } from "../../rules/variants";
import { usualVariant } from "../../session/preferences";
import { formatDuration, formatPercent, isolate, listOf } from "../../ui/format";
import { attempt } from "../../ui/Toasts";
import { gradeName } from "../common/deals";

export type Race = Schemas["Race"];
export type Racer = Schemas["RacePlayer"];
export type RaceChoice = Schemas["RaceChoiceRequest"];
type RaceAction = "join" | "leave" | "start" | "end" | "rematch";

export const MAX_PLAYERS = 10;
/** What a new lobby starts with: a race should be about speed, and open to a newcomer. */
export function firstChoice(): RaceChoice {
  const variant = usualVariant();
  return { variant, grade: VARIANTS[variant].hides_cards ? "gentle" : undefined };
}

export function raceLink(code: string, ...rest: number[]): string {
  return ["/race", code, ...rest].join("/");
}

/** The code in whatever was typed or pasted: the code itself, its link, or a message with the link. */
export function codeIn(text: string): string {
  const [, linked] = /\/race\/([\w-]+)/i.exec(text) ?? [];
  return (linked ?? text).replace(/[^a-z\d]/gi, "") || "-";
}

export function fetchRace(code: string): Promise<Race> {
  return unwrap(api.GET("/api/v1/races/{code}", { params: { path: { code } } }));
}

export function fetchResult(code: string, number: number): Promise<Race> {
  const params = { path: { code, number } };
  return unwrap(api.GET("/api/v1/races/{code}/results/{number}", { params }));
}

export function postRaceAction(code: string, step: RaceAction): Promise<Race> {
  return unwrap(api.POST(`/api/v1/races/{code}/${step}`, { params: { path: { code } } }));
}

/** The request outlives a page that is closing. If it is lost, the server finds out in 90 s. */
export function sayAway(code: string): void {
  const params = { path: { code } };
  api.POST("/api/v1/races/{code}/away", { params, keepalive: true }).catch(() => {});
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

/** Those who would be entered if a race started now. */
export function present(race: Race): Racer[] {
  return everyone(race).filter(({ presence }) => presence === "here");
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

/** A reading further off than this means that the device's clock was changed. */
const LONGEST_DELAY_MS = 3000;

let aheadMs: number | undefined;

/** Every reading arrives late, so the one that puts the server furthest ahead is the best. */
export function noteServerTime(now: string): void {
  const reading = Date.parse(now) - Date.now();
  if (aheadMs === undefined || reading > aheadMs || reading < aheadMs - LONGEST_DELAY_MS) {
    aheadMs = reading;
  }
}

export function msUntil(moment: string): number {
  return Date.parse(moment) - Date.now() - (aheadMs ?? 0);
}

/** Whole seconds until a moment on the server's clock, drawn again at each. Negative after it. */
export function useSecondsUntil(moment: string | null): number {
  const [, setTicks] = useState(0);
  const ms = moment ? msUntil(moment) : 0;
  useEffect(() => {
    if (!moment) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), ((ms % 1000) + 1000) % 1000);
    return () => clearTimeout(timer);
  });
  return Math.ceil(ms / 1000);
}

export function gameName({ variant, grade }: Race): string {
  return grade ? `${shortName(variant)} · ${gradeName(grade)}` : shortName(variant);
}

/** Where there is room for a word or two. What is not a person says so first. */
export function racerName({ mine, kind, name }: Racer): string {
  if (mine) return t`You`;
  return {
    person: name,
    program: t`Computer`,
    recording: t({
      message: "Recording",
      comment: "A rival that is a recorded win. Keep it short.",
    }),
  }[kind];
}

export function outcome(racer: Pick<Racer, "status" | "how_far" | "elapsed_ms">): string {
  if (racer.status === "won") return formatDuration(racer.elapsed_ms ?? 0);
  return racer.status === "forfeited" ? t`Resigned` : formatPercent(racer.how_far);
}

/** "ann, bob and cat", or "ann, bob and 7 others". */
export function listRacers(names: string[]): string {
  if (names.length <= 3) return listOf(names.map(isolate));
  const others = t({
    message: plural({ others: names.length - 2 }, { one: "# other", other: "# others" }),
    comment: "Ends a list of players: ann, bob and 7 others.",
  });
  return listOf([...names.slice(0, 2).map(isolate), others]);
}
