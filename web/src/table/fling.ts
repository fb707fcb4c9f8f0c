import { Vector3 } from "three";

const kept = 16;
/** Milliseconds of movement that a velocity is measured over. */
const span = 90;
/** A hand that has been still for this many milliseconds has stopped. */
const pause = 50;

/** The smoothed velocity of a hand or pointer. It allocates nothing. */
export class Fling {
  private readonly times = new Float64Array(kept).fill(Number.NEGATIVE_INFINITY);
  private readonly points = Array.from({ length: kept }, () => new Vector3());
  private newest = 0;

  /** `time` is in milliseconds. */
  add(point: Vector3, time: number): void {
    // A mouse may report a thousand times a second, and the ring must still cover the span.
    if (
      this.times[this.newest] - this.times[(this.newest + kept - 1) % kept] >= 7 ||
      this.times[this.newest] < 0
    ) {
      this.newest = (this.newest + 1) % kept;
    }
    this.times[this.newest] = time;
    this.points[this.newest].copy(point);
  }

  /** Units a second: the slope of the best line through the recent points, or zero if the hand has stopped. */
  velocity(now: number, out: Vector3): Vector3 {
    out.set(0, 0, 0);
    if (now - this.times[this.newest] > pause) return out;
    let count = 0;
    let mean = 0;
    for (let i = 0; i < kept; i++) {
      if (now - this.times[i] > span) continue;
      count++;
      mean += this.times[i];
    }
    if (count < 3) return out;
    let spread = 0;
    for (let i = 0; i < kept; i++) {
      if (now - this.times[i] > span) continue;
      const seconds = (this.times[i] - mean / count) / 1000;
      out.addScaledVector(this.points[i], seconds);
      spread += seconds * seconds;
    }
    return spread > 0 ? out.divideScalar(spread) : out.set(0, 0, 0);
  }
}
