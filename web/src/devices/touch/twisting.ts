import type { Vector2 } from "three";

/** Radians that two fingers turn before the first step, and before each further one. */
const [firstStep, furtherStep] = [0.45, 1.2];
/** They mean the view once they have spread by this share, or their middle has gone this many CSS pixels. */
const [mostSpread, mostDrift] = [0.2, 36];

/** Tells two fingers that turn a piece from two that move the view. */
export class Twist {
  private readonly span: number;
  private readonly middle: Vector2;
  private angle: number;
  private turned = false;
  private lost = false;

  constructor(
    one: Vector2,
    other: Vector2,
    private readonly step: (clockwise: boolean) => void,
  ) {
    this.span = one.distanceTo(other);
    this.middle = one.clone().lerp(other, 0.5);
    this.angle = other.clone().sub(one).angle();
  }

  /** Takes the fingers' new places, in the same order, and reports whether the gesture is still its own. */
  follow(one: Vector2, other: Vector2): boolean {
    const spread = Math.abs(one.distanceTo(other) / this.span - 1);
    this.lost ||=
      !this.turned &&
      (spread > mostSpread || one.clone().lerp(other, 0.5).distanceTo(this.middle) > mostDrift);
    if (this.lost) return false;
    const angle = other.clone().sub(one).angle();
    const by = Math.atan2(Math.sin(angle - this.angle), Math.cos(angle - this.angle));
    if (Math.abs(by) > (this.turned ? furtherStep : firstStep)) {
      [this.angle, this.turned] = [angle, true];
      // The page's Y runs down, so a growing angle is clockwise.
      this.step(by > 0);
    }
    return true;
  }
}
