import { stored } from "./storage";

/** A lobby closes this long after its last race. */
const LOBBY_LIFE_MS = 24 * 3600 * 1000;

type Seat = { code: string; until: number };

const seat = stored<Seat | null>("race-seat", (found) => found as Seat | null);

/** The code of the lobby that the player last sat in on this device, while they may still be in it. */
export function seatedIn(): string | undefined {
  return seat.value && seat.value.until > Date.now() ? seat.value.code : undefined;
}

export function noteSeat(code: string, isSeated: boolean): void {
  const taken = { code, until: Date.now() + LOBBY_LIFE_MS };
  seat.update((known) => (isSeated ? taken : known?.code === code ? null : known));
}
