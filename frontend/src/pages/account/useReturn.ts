import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { safeNext } from "../../session/links";
import { me, refreshMe } from "../../session/me";

/** Goes on to the page in `?next=` once the player is logged in, and returns that address. */
export function useReturn(): string {
  const { query, route } = useLocation();
  const next = safeNext(query.next);
  const player = me.value;
  // What was known on arrival may be a login that has since expired.
  const knownOnArrival = useRef(player);
  useEffect(() => void refreshMe().catch(() => {}), []);
  useEffect(() => {
    if (player?.username && player !== knownOnArrival.current) route(next, true);
  }, [player]);
  return next;
}
