import type { Intent, Vec3 } from "../../net";

/** Milliseconds between reports: at least, and at most while the ruler is still. */
const [pace, heartbeat] = [100, 1500];

/** The name of the event that carries a ruler: `from` and `to`, with `done` at last, or nothing to take it away. */
export const rulerEvent = "ruler";

const rounded = (point: Vec3) => point.map((x) => Math.round(x * 1000) / 1000) as Vec3;

/** One measurement by this player. It is shown at once, and reported to the others at a modest rate. */
export class Tape {
  private readonly from: Vec3;
  private to: Vec3;
  private sentAt = Number.NEGATIVE_INFINITY;
  private shared = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    from: Vec3,
    private readonly show: (from: Vec3, to: Vec3) => void,
    private readonly send: (intent: Intent) => void,
    private readonly isSecret: (point: Vec3) => boolean,
  ) {
    this.from = rounded(from);
    this.to = this.from;
  }

  pull(to: Vec3): void {
    this.to = rounded(to);
    this.show(this.from, this.to);
    this.reportIn(this.sentAt + pace - performance.now());
  }

  /** Leaves the ruler for the others to read. */
  finish(): void {
    clearTimeout(this.timer);
    this.report({ done: true });
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.withdraw();
  }

  private withdraw(): void {
    if (this.shared) this.send({ type: "emit", name: rulerEvent });
    this.shared = false;
  }

  /** A ruler with an end in a hidden zone or in fog would mark what lies there, so only this player sees it. */
  private report(more: { done?: true }): void {
    const { from, to } = this;
    if (this.isSecret(from) || this.isSecret(to)) {
      this.withdraw();
      return;
    }
    this.shared = true;
    this.send({ type: "emit", name: rulerEvent, data: { from, to, ...more } });
  }

  private reportIn(milliseconds: number): void {
    clearTimeout(this.timer);
    if (milliseconds > 0) {
      this.timer = setTimeout(() => this.reportIn(0), milliseconds);
      return;
    }
    this.sentAt = performance.now();
    this.show(this.from, this.to);
    this.report({});
    this.reportIn(heartbeat);
  }
}
