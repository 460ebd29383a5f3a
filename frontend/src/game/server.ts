import { api, isPassing, type Schemas, unwrap } from "../api/client";
import type { TakenAction } from "./ledger";

export type Game = Schemas["Game"];
export type Hint = Schemas["Hint"];
export type Odds = Schemas["Odds"];

/** Why actions could not be saved. A `stranger` is a caller not known as the game's player. */
export type Failure = "down" | "busy" | "stranger";

/** What became of a batch of actions. */
export type Delivery =
  | { outcome: "accepted"; game: Game }
  | { outcome: "refused"; game: Game; detail: string }
  | { outcome: "failed"; failure: Failure; retryAfterMs?: number };

/** All that a game in play asks of whatever holds its cards. */
export interface GameServer {
  fetchGame(id: string): Promise<Game>;
  /** Plays actions that follow `game`'s version. It never throws. */
  deliver(game: Game, actions: readonly TakenAction[]): Promise<Delivery>;
  /** The hint for a version of a game, or null while the search goes on. */
  fetchHint(game: Game): Promise<Hint | null>;
  /** Likewise, its odds. */
  fetchOdds(game: Game): Promise<Odds | null>;
}

export const MOVED_ELSEWHERE = "This game moved on somewhere else, so the table has caught up.";

const TIMEOUT_MS = 15_000;

export function fetchGame(id: string): Promise<Game> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return unwrap(api.GET("/api/v1/games/{id}", { params: { path: { id } }, signal }));
}

function failureFor(status: number): Failure {
  if (status === 429) return "busy";
  // The server shows a game to its player alone, and denies to anyone else that it exists.
  return [401, 403, 404].includes(status) ? "stranger" : "down";
}

/** With `keepalive`, the request outlives the tab, which a phone may freeze once it is hidden. */
export async function deliver(
  game: Game,
  actions: readonly TakenAction[],
  keepalive = document.hidden,
): Promise<Delivery> {
  try {
    const { data, error, response } = await api.POST("/api/v1/games/{id}/actions", {
      params: { path: { id: game.id } },
      body: {
        version: game.version,
        actions: actions.map(({ text }) => text),
        ago_ms: actions.map(({ at }) => Math.max(Date.now() - at, 0)),
      },
      signal: AbortSignal.timeout(TIMEOUT_MS),
      keepalive,
    });
    if (data?.id === game.id) return { outcome: "accepted", game: data };
    if (error && "game" in error && error.game) {
      const detail = response.status === 409 ? MOVED_ELSEWHERE : error.detail;
      return { outcome: "refused", game: error.game, detail };
    }
    const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000;
    return { outcome: "failed", failure: failureFor(response.status), retryAfterMs };
  } catch (error) {
    return { outcome: "failed", failure: isPassing(error) ? "down" : "stranger" };
  }
}

async function fetchHint({ id, version }: Game): Promise<Hint | null> {
  const call = api.POST("/api/v1/games/{id}/hint", {
    params: { path: { id } },
    body: { version },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply = await unwrap(call);
  return reply && "verdict" in reply ? reply : null;
}

async function fetchOdds({ id, version }: Game): Promise<Odds | null> {
  const call = api.POST("/api/v1/games/{id}/odds", {
    params: { path: { id } },
    body: { version },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply = await unwrap(call);
  return reply && "share" in reply ? reply : null;
}

/** The site's own API. */
export const siteServer: GameServer = { fetchGame, deliver, fetchHint, fetchOdds };
