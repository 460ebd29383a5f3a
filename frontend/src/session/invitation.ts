import { me } from "./me";
import { recall, remember } from "./storage";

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
