/** Links to the login and sign-up pages, and the invitation that a visitor holds. */

import { me } from "./me";
import { recall, remember } from "./storage";

/** The login or sign-up page, set to return to `next`. */
export function authLink(
  page: "login" | "signup",
  next = location.pathname + location.search,
): string {
  return next === "/" ? `/${page}` : `/${page}?next=${encodeURIComponent(next)}`;
}

/** Where a login may return to: a page of this site, whatever the link asked for. */
export function safeNext(next = "/"): string {
  const isLocal = /^\/(?![/\\])[^\s]*$/.test(next);
  return isLocal && !/^\/(login|signup)\b/.test(next) ? next : "/";
}

let hasPressed = false;

export function notePress(): void {
  hasPressed = true;
}

/** Nothing has been pressed in this tab, so the visitor may be a chat app's preview or a scanner. */
export function isUntouched(): boolean {
  return !hasPressed;
}

/**
 * The code in this page's address, or else the last that this device saw, since someone who is
 * invited may look around before signing up. Empty unless the site asks for one.
 */
export function heldInvitation(): string {
  if (me.value?.signup !== "invite") return "";
  const query = new URLSearchParams(location.search);
  const league = /^\/join\/(\w+)/.exec(query.get("next") ?? location.pathname);
  const code = query.get("invitation") ?? league?.[1];
  if (code) remember("invitation", code);
  return code || String(recall("invitation") ?? "");
}

export function forgetInvitation(): void {
  remember("invitation", null);
}

/** Whether to offer the sign-up page. That page finds out whether the invitation is good. */
export function maySignUp(): boolean {
  return me.value?.signup === "open" || heldInvitation() !== "";
}
