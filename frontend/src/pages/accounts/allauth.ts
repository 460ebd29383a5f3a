import { t } from "@lingui/core/macro";
import { ApiError, FormError, SERVER_ERROR, send, type Values } from "../../api/client";
import { refresh } from "../../api/refresh";

interface Reply<Data> {
  status: number;
  data: Data;
  meta?: { is_authenticated?: boolean };
  errors?: { message: string; param?: string }[];
  /** Set when the site refused the request before allauth saw it. */
  detail?: string;
}

/**
 * Calls one of django-allauth's headless routes. It answers a success that leaves the caller
 * logged out with 401, so each call names the statuses, besides 200, that it is happy with.
 */
export async function call<Data>(
  method: string,
  path: string,
  body?: object,
  fine: number[] = [],
  headers: Values = {},
) {
  const response = await send(
    new Request(`/_allauth/browser/v1/${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: body && JSON.stringify(body),
    }),
  );
  const reply: Reply<Data> = await response.json().catch(() => ({}));
  if (reply.detail) throw new ApiError(response.status, "refused", reply.detail);
  if (response.ok || (fine.includes(response.status) && !reply.errors)) return reply;
  if (reply.meta?.is_authenticated) throw new ApiError(response.status, "confirm_first", CONFIRM);
  if (REFUSALS[response.status] === EXPIRED) refresh("me");
  if (reply.errors) {
    const fields: Record<string, string> = {};
    for (const { param = "", message } of reply.errors) fields[param] ??= message;
    throw new FormError(fields);
  }
  throw new ApiError(response.status, "refused", REFUSALS[response.status] ?? SERVER_ERROR);
}

export const LOGGED_OUT = 401;
export const ALREADY_LOGGED_IN = 409;
const CONFIRM = t`Confirm that it is you, then try again.`;
const EXPIRED = t`Your login has expired. Log in again.`;

const REFUSALS: Record<number, string> = {
  401: EXPIRED,
  403: t`That was refused. Check that cookies are allowed, then reload the page.`,
  409: EXPIRED,
  429: t`Too many tries. Wait a few minutes, then try again.`,
};

export const allauth = {
  signUp: (values: Values) => call("POST", "auth/signup", values, [ALREADY_LOGGED_IN]),
  logIn: (values: Values) => call("POST", "auth/login", values, [ALREADY_LOGGED_IN]),
  logOut: () => call("DELETE", "auth/session", undefined, [LOGGED_OUT]),
  changePassword: (values: Values) => call("POST", "account/password/change", values),
  requestReset: (values: Values) => call("POST", "auth/password/request", values),
  checkResetKey: (key: string) =>
    call("GET", "auth/password/reset", undefined, [], {
      "X-Password-Reset-Key": encodeURIComponent(key),
    }),
  resetPassword: (values: Values) => call("POST", "auth/password/reset", values, [LOGGED_OUT]),
  checkEmailKey: (key: string) =>
    call<{ email: string; user: { username: string } }>("GET", "auth/email/verify", undefined, [], {
      "X-Email-Verification-Key": encodeURI(key),
    }),
  verifyEmail: (key: string) => call("POST", "auth/email/verify", { key }, [LOGGED_OUT]),
  confirmPassword: (password: string) => call("POST", "auth/reauthenticate", { password }),
  addEmail: (email: string) => call("POST", "account/email", { email }),
  removeEmail: (email: string) => call("DELETE", "account/email", { email }),
  /** Resolves to false when the last link was asked for too recently to send another. */
  resendLink: (email: string) =>
    call("PUT", "account/email", { email }, [403]).then(({ status }) => status === 200),
};
