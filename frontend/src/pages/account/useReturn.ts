import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { safeNext } from "../../session/links";
import { me } from "../../session/me";

/** Goes on to the page in `?next=` once the player is logged in, and returns that address. */
export function useReturn(): string {
  const { query, route } = useLocation();
  const next = safeNext(query.next);
  const username = me.value?.username;
  useEffect(() => {
    if (username) route(next, true);
  }, [username]);
  return next;
}
