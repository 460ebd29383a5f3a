import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** A refused or failed request. Its `status` is 0 when no reply came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

function csrfCookie(): string | undefined {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
}

/** `fetch`, with the CSRF header on writes and an `ApiError` when the network fails. */
export async function send(request: Request): Promise<Response> {
  if (request.method !== "GET") {
    if (!csrfCookie()) await fetchMe();
    request.headers.set("X-CSRFToken", csrfCookie() ?? "");
  }
  try {
    return await fetch(request);
  } catch {
    throw new ApiError(0, "offline", "The site can't be reached. Check your connection.");
  }
}

export const api = createClient<paths>({ fetch: send });

export const SERVER_TROUBLE = "The server is having trouble. Try again in a moment.";

/** The data of a call to `api`, or its refusal thrown as an `ApiError`. */
export async function unwrap<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await call;
  if (response.ok) return data as Data;
  // A proxy's error page is not in our format.
  const { code = "server_error", detail = SERVER_TROUBLE } = Object(error);
  throw new ApiError(response.status, code, detail);
}

let pendingMe: Promise<Schemas["Me"]> | undefined;

/** Callers share one request, since two first visits would each set a different CSRF cookie. */
export function fetchMe(): Promise<Schemas["Me"]> {
  pendingMe ??= unwrap(api.GET("/api/v1/me")).finally(() => {
    pendingMe = undefined;
  });
  return pendingMe;
}
