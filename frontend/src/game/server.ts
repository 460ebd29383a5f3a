/** The requests that a game in play makes. */

import { t } from "@lingui/core/macro";
import { api, isTemporary, type Schemas, unwrap } from "../api/client";
import type { Game, TakenAction } from "./state";

export type Hint = Schemas["Hint"];
export type Odds = Schemas["Odds"];

/** Why a game was not saved. `not-owner`: the server does not know the caller as its player. */
export type Failure = "down" | "busy" | "not-owner";

/** What became of a batch of actions. */
export type SendResult =
  | { outcome: "accepted"; game: Game }
  | { outcome: "refused"; game: Game; detail: string }
  | { outcome: "failed"; failure: Failure; retryAfterMs?: number };

/** Implemented by the site's API here, and by offline/server.ts for a game dealt on the device. */
export interface GameServer {
  fetchGame(id: string): Promise<Game>;
  /** Plays actions that follow `game`'s version. It never throws. */
  deliver(game: Game, actions: readonly TakenAction[]): Promise<SendResult>;
  /** The hint for a version of a game, or null while the search goes on. */
  fetchHint(game: Game): Promise<Hint | null>;
  /** Likewise, its odds. */
  fetchOdds(game: Game): Promise<Odds | null>;
}

export const MOVED_ELSEWHERE = t`This game was played in another tab or on another device. You now see its latest position.`;
const MOVES_LOST = t`This game was played in another tab or on another device. Your last moves here were not saved.`;

/** The most actions that the server takes in one request. */
export const MAX_BATCH = 200;

export function timeout(): AbortSignal {
  return AbortSignal.timeout(15_000);
}

/** Actions as the API takes them. */
export function actionFields(actions: readonly TakenAction[]) {
  const now = Date.now();
  return {
    actions: actions.map(({ text }) => text),
    ago_ms: actions.map(({ at }) => Math.max(now - at, 0)),
  };
}

export function fetchGame(id: string): Promise<Game> {
  return unwrap(api.GET("/api/v1/games/{id}", { params: { path: { id } }, signal: timeout() }));
}

function failureFor(status: number): Failure {
  if (status === 429) return "busy";
  // The server answers 404 to anyone but the game's player.
  return [401, 403, 404].includes(status) ? "not-owner" : "down";
}

/** With `keepalive`, the request outlives the tab, which a phone may freeze once it is hidden. */
export async function deliver(
  game: Game,
  actions: readonly TakenAction[],
  keepalive = document.hidden,
): Promise<SendResult> {
  try {
    const { data, error, response } = await api.POST("/api/v1/games/{id}/actions", {
      params: { path: { id: game.id } },
      body: { version: game.version, ...actionFields(actions) },
      signal: timeout(),
      keepalive,
    });
    if (data?.id === game.id) return { outcome: "accepted", game: data };
    // A proxy's error page arrives as text, and says nothing of who owns the game.
    const isOurs = typeof error === "object";
    if (isOurs && "game" in error && error.game) {
      const hasMoves = actions.some(({ text }) => text !== "pause" && text !== "resume");
      const conflict = hasMoves ? MOVES_LOST : MOVED_ELSEWHERE;
      const detail = response.status === 409 ? conflict : error.detail;
      return { outcome: "refused", game: error.game, detail };
    }
    const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000;
    const failure = isOurs || response.status === 429 ? failureFor(response.status) : "down";
    return { outcome: "failed", failure, retryAfterMs };
  } catch (error) {
    return { outcome: "failed", failure: isTemporary(error) ? "down" : "not-owner" };
  }
}

function aboutVersion({ id, version }: Game) {
  return { params: { path: { id } }, body: { version }, signal: timeout() };
}

async function fetchHint(game: Game): Promise<Hint | null> {
  const reply = await unwrap(api.POST("/api/v1/games/{id}/hint", aboutVersion(game)));
  return reply && "verdict" in reply ? reply : null;
}

async function fetchOdds(game: Game): Promise<Odds | null> {
  const reply = await unwrap(api.POST("/api/v1/games/{id}/odds", aboutVersion(game)));
  return reply && "share" in reply ? reply : null;
}

/** The site's own API. */
export const siteServer: GameServer = { fetchGame, deliver, fetchHint, fetchOdds };
