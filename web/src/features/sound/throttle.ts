import type { Voice } from "./voices";

/** Milliseconds between two sounds of one voice; an impact's is short, so that dice can clatter. */
const gaps: Partial<Record<Voice, number>> = {
  shuffle: 400,
  rattle: 400,
  ping: 300,
  chat: 1000,
  turn: 500,
  alarm: 1000,
  flip: 80,
  deal: 80,
};
const impactGap = 30;
/** Impacts at once, and in each second of a long spill. */
const [burst, perSecond] = [6, 20];

/** Decides which sounds are played when too much happens at once. */
export class Throttle {
  private readonly played = new Map<Voice, number>();
  private credit = burst;
  private creditedAt = 0;

  /** `now` is in milliseconds. */
  allows(voice: Voice, now: number): boolean {
    const gap = gaps[voice];
    if (now - (this.played.get(voice) ?? Number.NEGATIVE_INFINITY) < (gap ?? impactGap)) return false;
    if (gap === undefined) {
      this.credit = Math.min(burst, this.credit + ((now - this.creditedAt) / 1000) * perSecond);
      this.creditedAt = now;
      if (this.credit < 1) return false;
      this.credit--;
    }
    this.played.set(voice, now);
    return true;
  }
}
