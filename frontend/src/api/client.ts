import { t } from "@lingui/core/macro";
import createClient from "openapi-fetch";
import { language } from "../language/i18n";
import { connection, watchedFetch } from "./connection";
import { refresh } from "./refresh";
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

/** Whether asking again may work, as opposed to a refusal. */
export function isTemporary(error: unknown): boolean {
  return !(error instanceof ApiError) || [0, 429].includes(error.status) || error.status >= 500;
}

const COOKIES_BLOCKED = t`This browser is blocking cookies, which this site needs to know your games. Allow them for this site, then try again.`;

function csrfCookie(): string | undefined {
  // The host chooses the cookie's name, so the server writes it into the page.
  const name = document.querySelector<HTMLMetaElement>("meta[name=csrf-cookie]")?.content;
  const cookies = document.cookie.split("; ").map((cookie) => cookie.split("="));
  return cookies.find(([key]) => key === name)?.[1];
}

/** How many writes have been answered. */
export let writes = 0;

/** `fetch`, with the page's language, the CSRF header on writes, and an `ApiError` when no reply comes. */
export async function send(request: Request): Promise<Response> {
  request.headers.set("Accept-Language", language);
  const isWrite = request.method !== "GET";
  if (isWrite) {
    if (!csrfCookie()) await fetchMe();
    const token = csrfCookie();
    if (!token) throw new ApiError(403, "cookies_blocked", COOKIES_BLOCKED);
    request.headers.set("X-CSRFToken", token);
  }
  const response = await watchedFetch(request).catch(() => {
    const advice =
      connection.value === "offline"
        ? t`You are offline. Check your connection.`
        : t`The site isn't answering. Try again in a moment.`;
    throw new ApiError(0, "offline", advice);
  });
  if (isWrite) writes++;
  // allauth has other uses for this status, and its caller tells them apart.
  if (response.status === 401 && !request.url.includes("/_allauth/")) refresh("me");
  return response;
}

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The routes that go by a visitor's own date. */
const BY_DATE =
  /\/api\/v1\/(daily(\/[^/]+\/[^/]+(\/leaderboard|\/adjacent)?)?|calendar|standings)$/;

/** Names the device's zone, which counts without a login. One that the server lacks is left out. */
async function sendInZone(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (!BY_DATE.test(url.pathname)) return send(request);
  url.searchParams.set("time_zone", deviceZone());
  const response = await send(new Request(url, { signal: request.signal }));
  return response.status === 400 ? send(request) : response;
}

export const api = createClient<paths>({ fetch: sendInZone });

export const SERVER_ERROR = t`The server is having trouble. Try again in a moment.`;

/** The data of a call to `api`, or its refusal thrown as an `ApiError`. */
export async function unwrap<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await call;
  if (response.ok) return data as Data;
  throw errorOf(response, error);
}

export function errorOf(response: Response, body: unknown): ApiError {
  // A proxy's error page is not in our format.
  const { code = "server_error", detail = SERVER_ERROR } = Object(body);
  return new ApiError(response.status, code, detail);
}

let pendingMe: { reply: Promise<Schemas["Me"]>; writes: number } | undefined;

/**
 * One request at a time, since two first visits would each set a different CSRF cookie. Callers
 * share it, unless a write such as a login has been answered since it was sent.
 */
export function fetchMe(): Promise<Schemas["Me"]> {
  if (pendingMe) {
    const { reply } = pendingMe;
    return pendingMe.writes === writes ? reply : reply.then(fetchMe, fetchMe);
  }
  const signal = AbortSignal.timeout(15_000);
  const reply = unwrap(api.GET("/api/v1/me", { signal })).finally(() => {
    pendingMe = undefined;
  });
  pendingMe = { reply, writes };
  return reply;
}

/** A form that the server refused: a message for each field, and under "" for the whole. */
export class FormError extends Error {
  constructor(readonly fields: Record<string, string>) {
    super(Object.values(fields).join(" "));
  }
}

export type Values = Record<string, string>;
