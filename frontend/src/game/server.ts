import { ApiError, api, type Schemas, unwrap } from "../api/client";

export type Game = Schemas["Game"];
export type Hint = Schemas["Hint"];

const TIMEOUT_MS = 15_000;

/** What became of a batch of actions. */
export type Delivery =
  | { outcome: "accepted"; game: Game }
  | { outcome: "refused"; game: Game; detail: string }
  | { outcome: "failed"; trouble: Trouble; retryAfterMs?: number };

export type Trouble = "offline" | "server" | "login";

export function fetchGame(id: string): Promise<Game> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return unwrap(api.GET("/api/v1/games/{id}", { params: { path: { id } }, signal }));
}

/** With `keepalive`, the request outlives the tab. */
export async function deliver(game: Game, actions: string[], keepalive = false): Promise<Delivery> {
  try {
    const { data, error, response } = await api.POST("/api/v1/games/{id}/actions", {
      params: { path: { id: game.id } },
      body: { version: game.version, actions },
      signal: AbortSignal.timeout(TIMEOUT_MS),
      keepalive,
    });
    if (data?.id === game.id) return { outcome: "accepted", game: data };
    if (error && "game" in error && error.game) {
      const detail = response.status === 409 ? MOVED_ELSEWHERE : error.detail;
      return { outcome: "refused", game: error.game, detail };
    }
    // The server shows a game to its player alone, so each of these means a lost login.
    const trouble = [401, 403, 404].includes(response.status) ? "login" : "server";
    const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000;
    return { outcome: "failed", trouble, retryAfterMs };
  } catch (error) {
    return { outcome: "failed", trouble: error instanceof ApiError ? "offline" : "server" };
  }
}

export const MOVED_ELSEWHERE = "This game moved on in another tab, so the table has caught up.";

/** The hint for a version of a game, or null while a worker is still searching. */
export async function fetchHint({ id, version }: Game): Promise<Hint | null> {
  const call = api.POST("/api/v1/games/{id}/hint", {
    params: { path: { id } },
    body: { version },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply = await unwrap(call);
  return reply && "verdict" in reply ? reply : null;
}
