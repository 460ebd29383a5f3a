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
