import { batch, signal } from "@preact/signals";

/** Differences from the server smaller than this are the network's delay, and not worth a jump. */
const TOLERANCE_MS = 1000;

/** The time that a table shows. It ticks by a monotonic clock, and never stutters. */
export class Clock {
  private readonly base = signal(0);
  private readonly since = signal<number | null>(null);

  get isRunning(): boolean {
    return this.since.value !== null;
  }

  get elapsedMs(): number {
    const since = this.since.value;
    return this.base.value + (since === null ? 0 : performance.now() - since);
  }

  set(elapsedMs: number, running: boolean): void {
    batch(() => {
      this.base.value = elapsedMs;
      this.since.value = running ? performance.now() : null;
    });
  }

  sync(serverMs: number, running: boolean): void {
    const isClose = Math.abs(serverMs - this.elapsedMs) < TOLERANCE_MS;
    this.set(running && isClose ? Math.max(serverMs, this.elapsedMs) : serverMs, running);
  }
}
