/** Seconds. A phone that saves its battery draws 30 frames a second, and is not slow for that. */
const slowFrame = 1 / 24;
/** A verdict takes this many seconds of motion, and this many frames. */
const sample = { seconds: 1.5, frames: 16 };

/** Tells a device that cannot keep up from one that stalls now and then, as for a new shader. */
export class Pace {
  private seconds = 0;
  private frames = 0;
  private slow = 0;

  /** Counts a frame, and reports whether it ends a stretch in which most were slow. */
  lags({ seconds }: { readonly seconds: number }): boolean {
    this.seconds += seconds;
    this.frames++;
    if (seconds > slowFrame) this.slow++;
    if (this.seconds < sample.seconds || this.frames < sample.frames) return false;
    const lags = this.slow > this.frames / 2;
    this.seconds = this.frames = this.slow = 0;
    return lags;
  }
}
