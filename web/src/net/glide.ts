import type { Axis, Track } from "./track";
import {
  copyQuat,
  copyVec,
  identity,
  invert,
  multiply,
  type Quat,
  slerp,
  type Transform,
  type Vec3,
} from "./transform";

/** A correction shrinks to 1/e in this time, so a half turn is all but done in a quarter second. */
const FADE_MS = 70;
/** In units and in half radians: too small to see. */
const UNSEEN = 3e-4;
/** A body that is ahead by less than this much travel waits for its curve instead of backing up. */
const WAIT_TICKS = 15;
/** A curve that runs back by less than this in a frame shows the codec's rounding, and no turn. */
const ROUNDING = 0.004;

// Copied, since `fill(0)` changes how V8 stores an array, and so throws away the compiled step.
const NO_GAP: Vec3 = [0, 0, 0];
const NO_TURN: Quat = [0, 0, 0, 1];
const earlier = { ...identity(), tick: 0 };
const current = { ...identity(), tick: 0 };
const share = { t: 0 };
const velocity: Vec3 = [0, 0, 0];

/** The times of one step, for one body. */
export interface Step {
  /** The drawn tick of the frame before, and of this one. */
  from: number;
  to: number;
  milliseconds: number;
}

/** The gap between where a body is drawn and its curve, which fades from frame to frame. */
export class Glide {
  /** The curve has changed, or the body was drawn elsewhere: the next step measures the gap anew. */
  stale = false;

  private readonly gap: Vec3 = [0, 0, 0];
  private readonly turn: Quat = [0, 0, 0, 1];

  clear(): void {
    this.stale = false;
    copyVec(this.gap, NO_GAP);
    copyQuat(this.turn, NO_TURN);
  }

  /** Moves `drawn` on by one frame, and says whether a gap is left. */
  advance(drawn: Transform, track: Track, scale: Vec3, step: Step): boolean {
    const { gap, turn } = this;
    earlier.tick = step.from;
    current.tick = step.to;
    track.evaluate(earlier);
    track.evaluate(current);
    if (this.stale) {
      this.stale = false;
      for (let axis = 0 as Axis; axis < 3; axis++) gap[axis] = drawn.position[axis] - earlier.position[axis];
      multiply(turn, drawn.rotation, invert(turn, earlier.rotation));
    }
    const keep = Math.exp(-step.milliseconds / FADE_MS);

    // The curve stalls for a moment when the holder's poses are lost, so its heading comes from further back.
    track.heading(velocity, current);
    let ahead = 0;
    let travel = 0;
    let pace = 0;
    for (let axis = 0 as Axis; axis < 3; axis++) {
      ahead += gap[axis] * velocity[axis];
      travel += (current.position[axis] - earlier.position[axis]) * velocity[axis];
      pace += velocity[axis] * velocity[axis];
    }
    const backwards = ahead * (1 - keep) - travel;
    const waits = backwards > 0 && travel > -ROUNDING * Math.sqrt(pace) && ahead < pace * WAIT_TICKS;

    let apart = 0;
    let unscaled = 0;
    for (let axis = 0 as Axis; axis < 3; axis++) {
      gap[axis] = gap[axis] * keep + (waits ? (velocity[axis] * backwards) / pace : 0);
      apart += Math.abs(gap[axis]);
      drawn.scale[axis] = scale[axis] + (drawn.scale[axis] - scale[axis]) * keep;
      unscaled += Math.abs(drawn.scale[axis] / scale[axis] - 1);
    }
    share.t = keep;
    slerp(turn, NO_TURN, turn, share);
    const turned = Math.abs(turn[0]) + Math.abs(turn[1]) + Math.abs(turn[2]);
    if (apart < UNSEEN && pace === 0) copyVec(gap, NO_GAP);
    if (turned < UNSEEN) copyQuat(turn, NO_TURN);
    if (unscaled < UNSEEN) copyVec(drawn.scale, scale);

    for (let axis = 0 as Axis; axis < 3; axis++) drawn.position[axis] = current.position[axis] + gap[axis];
    multiply(drawn.rotation, turn, current.rotation);
    return apart >= UNSEEN || pace > 0 || turned >= UNSEEN || unscaled >= UNSEEN;
  }
}
