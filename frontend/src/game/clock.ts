/** Differences from the server smaller than this are the network's delay, and not worth a jump. */
const TOLERANCE_MS = 1000;

/** The server's time for a game, carried on by a monotonic clock and never by the device's date. */
export class Clock {
  private base = 0;
  private since: number | null = null;

  get elapsedMs(): number {
    return this.base + (this.since === null ? 0 : performance.now() - this.since);
  }

  set(elapsedMs: number, running: boolean): void {
    this.base = elapsedMs;
    this.since = running ? performance.now() : null;
  }

  sync(serverMs: number, running: boolean): void {
    const isClose = Math.abs(serverMs - this.elapsedMs) < TOLERANCE_MS;
    this.set(running && isClose ? Math.max(serverMs, this.elapsedMs) : serverMs, running);
  }
}
