import { SNAPSHOT_TICKS } from "./generated/transport";
import { TICK_MS } from "./messages";

const SNAPSHOT_MS = SNAPSHOT_TICKS * TICK_MS;
const MAX_DELAY_MS = 400;
/** A longer gap between snapshots is a pause in the motion, and no sign of loss. */
const PAUSE_MS = 250;
/** How much faster or slower than real time the drawn time may run to catch up. */
const SLEW = 0.1;
/** A small error is taken out over this time, so that jitter does not show as a change of speed. */
const CATCH_UP_MS = 400;

function delayFor({ interval, jitter }: { interval: number; jitter: number }): number {
  return Math.min(MAX_DELAY_MS, 2.5 * interval + 2 * jitter);
}

/** Maps the local clock, in milliseconds, to the host's ticks. */
export class Clock {
  /** The mean time from one snapshot that arrives to the next, in milliseconds; extra ones do not shorten it. */
  interval = SNAPSHOT_MS;
  /** The mean deviation of arrival times, in milliseconds. */
  jitter = 0;
  /** How far behind the newest snapshot others' motion is drawn, in milliseconds. */
  delay: number = delayFor(this);
  /** The tick to draw, as of the last `advance`. From frame to frame it runs evenly, and never backwards. */
  drawnTick = 0;

  /** Local time minus host time, for a message that takes the usual time to arrive. */
  private offset: number | undefined;
  private samples = 0;
  private newestSnapshot = Number.NEGATIVE_INFINITY;
  private drawnLag = 0;
  private drawnAt = Number.NEGATIVE_INFINITY;

  /** The Unix time of the host's tick 0, in milliseconds. */
  epoch = 0;

  /** The host's Unix time at `now`, less the usual time that its messages take. */
  hostTime(now: number): number {
    return this.epoch + now - (this.offset ?? 0);
  }

  /** Starts anew from the tick of a connection's first update. */
  restart(tick: number, now: number): void {
    this.offset = now - tick * TICK_MS;
    this.samples = 0;
    this.newestSnapshot = Number.NEGATIVE_INFINITY;
    this.drawnAt = Number.NEGATIVE_INFINITY;
  }

  /** Notes that a datagram which the host sent at `tick` has arrived. */
  observe(tick: number, now: number): void {
    const sample = now - tick * TICK_MS;
    const first = this.samples === 0;
    this.samples++;
    if (this.offset === undefined || first || sample < this.offset - MAX_DELAY_MS) this.offset = sample;
    // One stall, of the link or of this tab, must not drag the estimate far.
    const error = Math.min(sample - this.offset, MAX_DELAY_MS);
    this.offset += error / Math.min(this.samples, error < 0 ? 8 : 32);
    this.jitter += (Math.abs(error) - this.jitter) / 16;
    this.delay = delayFor(this);
  }

  /** The host sends pointers alone at half the rate, which must not delay the pieces that move next. */
  observeSnapshot(tick: number, now: number, onlyPointers = false): void {
    this.observe(tick, now);
    const gap = (tick - this.newestSnapshot) * TICK_MS;
    if (gap <= 0) return;
    this.newestSnapshot = tick;
    if (gap < PAUSE_MS && !onlyPointers) this.interval += (Math.max(gap, SNAPSHOT_MS) - this.interval) / 32;
    this.delay = delayFor(this);
  }

  /** Brings `drawnTick` to `now`. */
  advance(now: number): void {
    const elapsed = Math.max(0, now - this.drawnAt);
    const error = (this.offset ?? 0) + this.delay - this.drawnLag;
    const most =
      elapsed > 2 * PAUSE_MS || error < -MAX_DELAY_MS
        ? Math.abs(error)
        : elapsed * Math.min(SLEW, Math.abs(error) / CATCH_UP_MS);
    this.drawnLag += Math.min(most, Math.max(-most, error));
    this.drawnAt = Math.max(now, this.drawnAt);
    this.drawnTick = (this.drawnAt - this.drawnLag) / TICK_MS;
  }
}
