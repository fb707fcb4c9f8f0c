const BEAT_MS = 1000;
/** An unanswered ping is repeated sooner, so that a lossy link is not taken for a dead one. */
const RETRY_MS = 500;
/** Five seconds' worth. Counting pings and not time spares a tab whose timers were held up. */
const UNANSWERED = 10;
/** A host may take longer to load a large room. */
const UNANSWERED_AT_FIRST = 40;
/** A link that is in doubt gets this many pings, half a round trip apart within these bounds, since a stall inflates that. */
const DOUBT = { pings: 5, leastMs: 120, mostMs: 200 };
/** A pong this late measures a stall, and not the link. */
const LONGEST_TRIP_MS = 5000;

/** Pings the host once a second, measures the round trip, and notices silence. */
export class Heartbeat {
  /** Smoothed, in milliseconds; 0 before the first pong. */
  roundTrip = 0;

  private unanswered = 0;
  private mostUnanswered = UNANSWERED;
  /** The pongs that would end a doubt. One is too few, since it may have waited out the device's sleep. */
  private owed = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly ping: () => void,
    private readonly silent: () => void,
  ) {}

  start(): void {
    this.unanswered = 0;
    this.mostUnanswered = UNANSWERED_AT_FIRST;
    this.owed = 0;
    this.beat();
  }

  /** Finds out quickly whether the link still works. */
  doubt(): void {
    if (this.owed === 0) this.unanswered = 0;
    this.owed = 2;
    this.beat();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  heard(): void {
    this.mostUnanswered = UNANSWERED;
    this.unanswered = 0;
  }

  pong(trip: number): void {
    if (trip < LONGEST_TRIP_MS) this.roundTrip += (trip - this.roundTrip) / (this.roundTrip === 0 ? 1 : 4);
    if (this.owed > 0) this.owed--;
    // Browsers slow a chain of timers in a hidden tab to one a minute; one set from a message is no chain.
    if (this.owed === 0) this.after(Math.max(RETRY_MS, BEAT_MS - trip));
  }

  private beat(): void {
    if (this.unanswered >= (this.owed > 0 ? DOUBT.pings : this.mostUnanswered)) {
      this.silent();
      return;
    }
    this.unanswered++;
    const doubtMs = Math.min(DOUBT.mostMs, Math.max(DOUBT.leastMs, this.roundTrip / 2));
    this.after(this.owed > 0 ? doubtMs : RETRY_MS);
    this.ping();
  }

  private after(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.beat(), milliseconds);
  }
}
