import { useEffect, useState } from "preact/hooks";
import type { GameSession } from "../../game/session";
import { moveMs } from "../../table/motion";
import { playSound } from "../../table/sounds";

/** In moves' lengths: the gap between cards going home, and the wait before the celebration. */
const CARD_GAP = 0.3;
const LAST_LOOK = 2.5;

/**
 * What the table shows while a win plays out: auto complete a card at a time, a last look at the
 * cards, and then the celebration. The game is already won, and any press skips to the end.
 */
export function useEnding(session: GameSession) {
  const { position, status } = session.play.value;
  const isWon = status === "won";
  const finale = isWon ? session.finale.value : [];
  const [step, setStep] = useState(isWon ? Number.POSITIVE_INFINITY : 0);
  const last = Math.max(finale.length - 1, 0);
  const celebrating = isWon && (step > last || !moveMs.value);

  useEffect(() => {
    if (!isWon) return setStep(0);
    if (celebrating) return;
    const wait = step === last ? LAST_LOOK : step === 0 ? 1 : CARD_GAP;
    const timer = setTimeout(() => setStep(step + 1), wait * moveMs.value);
    const skip = () => setStep(Number.POSITIVE_INFINITY);
    const listeners = new AbortController();
    // Not on the way down, or a slow press would end on the panel that the skip brings.
    addEventListener("pointerup", skip, listeners);
    addEventListener("keydown", skip, listeners);
    return () => {
      clearTimeout(timer);
      listeners.abort();
    };
  }, [isWon, step]);

  const [wasWon] = useState(isWon);
  useEffect(() => {
    if (celebrating && !wasWon) playSound("win");
  }, [celebrating]);

  return { position: (!celebrating && finale[step]) || position, celebrating };
}
