import { useEffect, useMemo, useRef } from "preact/hooks";
import { FOUNDATION } from "../rules/moves";
import type { Position } from "../rules/position";
import { announce } from "./Announcer";
import { type Change, changeBetween, isEmpty, NO_CHANGE } from "./changes";
import { playSound } from "./sounds";
import { changeReading } from "./speech";

function tell(change: Change, spoken: boolean): void {
  const [lead] = change.moved;
  if (lead) playSound(lead.target === FOUNDATION ? "home" : "move");
  if (change.turnedUp.length) playSound("turn");
  if (change.finishedRuns.length) playSound("run");
  if (spoken) announce(changeReading(change));
}

/** The last change to a position, which is also sounded and, if `spoken`, announced. */
export function useChange(position: Position, spoken: boolean): Change {
  const last = useRef({ position, shown: NO_CHANGE, news: NO_CHANGE });
  const { shown, news } = useMemo(() => {
    const before = last.current;
    const change = changeBetween(before.position, position);
    // A turned card is named after the move that freed it, and that move stays the last one.
    const merged = change.moved.length ? change : { ...before.shown, turnedUp: change.turnedUp };
    last.current = isEmpty(change)
      ? { ...before, position }
      : { position, shown: merged, news: change };
    return last.current;
  }, [position]);
  useEffect(() => {
    if (news !== NO_CHANGE) tell(news, spoken);
  }, [news]);
  return shown;
}
