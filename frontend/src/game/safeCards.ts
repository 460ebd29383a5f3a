/** "Send safe cards home", and the undo and redo that keep those cards with the move before them. */

import { effect } from "@preact/signals";
import { formatMove } from "../rules/moves";
import { isSafeStep, lastMoveLength, safeMoves } from "../rules/safe";
import { preferences } from "../session/preferences";
import type { GameSession } from "./session";
import { isRunning } from "./state";

/** Plays safe cards one by one, each once the last has landed. Returns what stops it. */
export function sendSafeCards(session: GameSession, moveMs: () => number): () => void {
  let triedAt = -1;
  return effect(() => {
    if (!preferences.value.send_safe_home) return;
    const play = session.play.value;
    const version = session.version.value;
    // With a move to redo, the player has just gone back, and the cards stay where they put them.
    const isDue = isRunning(play) && !session.isConcealed.value && play.depth === play.trail.length;
    // A move that the site refused is not made again.
    const [move] = isDue && version > triedAt ? safeMoves(play.position) : [];
    if (!move) return;
    const timer = setTimeout(() => {
      // The tab in which the player is playing sends them.
      if (document.hidden) return;
      triedAt = version;
      session.act(formatMove(move));
    }, moveMs());
    return () => clearTimeout(timer);
  });
}

export function undoMove(session: GameSession): void {
  const { position, trail, depth } = session.play.value;
  const count = preferences.value.send_safe_home
    ? lastMoveLength(position, trail.slice(0, depth))
    : 1;
  session.act(count > 1 ? `undo:${count}` : "undo");
}

export function redoMove(session: GameSession): void {
  const { depth: first, trail } = session.play.value;
  session.act("redo");
  for (const step of preferences.value.send_safe_home ? trail.slice(first + 1) : []) {
    if (!isSafeStep(session.play.value.position, step)) return;
    session.act("redo");
  }
}
