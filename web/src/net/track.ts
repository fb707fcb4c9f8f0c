import { SNAPSHOT_TICKS } from "./generated/transport";
import { TICK_MS } from "./messages";
import { copyPose, invert, multiply, type Pose, type Quat, samePose, slerp, type Vec3 } from "./transform";

/** Enough for the longest delay at a snapshot a tick, and their neighbours. */
const CAPACITY = 28;
/** The intervals over which a speed is judged. */
const RECENT = 5;
/** A rest this short may be a hiccup of the holder's link. */
const PAUSE_TICKS = 6;
const EXTRAPOLATION_TICKS = 120 / TICK_MS;
/** After this long without news, the newest pose is a better guess than the extrapolated one. */
const STALE_TICKS = 700 / TICK_MS;

export type Axis = 0 | 1 | 2;

export interface TimedPose extends Pose {
  tick: number;
}

interface Sample extends TimedPose {
  /** The body stayed here for a time that is not known, so no speed follows from this sample. */
  resting: boolean;
}

const share = { t: 0 };
const shift: Vec3 = [0, 0, 0];
const turn: Quat = [0, 0, 0, 1];

/** The recent poses of one body under one parent, and the curve through them. */
export class Track {
  /** Oldest first, and never empty. */
  private readonly samples: Sample[] = [];
  /** The newest pose is a snapshot's, and no placing. */
  private streamed = false;
  /** The poses from before this tick lead nowhere. */
  private start = Number.NEGATIVE_INFINITY;

  constructor(pose: Pose, tick: number) {
    this.push(pose, tick, true);
  }

  get newest(): Sample {
    return this.at(this.samples.length - 1);
  }

  /** Starts anew, at rest. */
  reset(pose: Pose, tick: number): void {
    const only = copyPose(this.newest, pose);
    only.tick = tick;
    only.resting = true;
    this.samples[0] = only;
    this.samples.length = 1;
    this.start = Number.NEGATIVE_INFINITY;
    this.streamed = false;
  }

  /** Adds a snapshot's pose, and says whether the curve changed. */
  add(pose: Pose, tick: number, resting: boolean): boolean {
    const last = this.newest;
    if (last.resting && samePose(last, pose)) return false;
    this.streamed = true;
    if (tick <= last.tick) {
      copyPose(last, pose).resting = resting;
      return true;
    }
    if (last.resting && tick - last.tick > SNAPSHOT_TICKS) this.push(last, tick - SNAPSHOT_TICKS, true);
    this.push(pose, tick, resting);
    this.dropBefore(this.start);
    return true;
  }

  /** Adds a pose that is reached evenly from the newest one. */
  push(pose: Pose, tick: number, resting: boolean): void {
    const reused = this.samples.length === CAPACITY ? this.samples.shift() : undefined;
    const sample = copyPose(reused ?? { position: [0, 0, 0], rotation: [0, 0, 0, 1], tick, resting }, pose);
    sample.tick = tick;
    sample.resting = resting;
    this.samples.push(sample);
  }

  /** Moves the whole curve so that it ends at `pose`, which keeps the motion not yet drawn. */
  endAt(pose: Pose, tick: number): void {
    const last = this.newest;
    for (let axis = 0 as Axis; axis < 3; axis++) shift[axis] = pose.position[axis] - last.position[axis];
    multiply(turn, pose.rotation, invert(turn, last.rotation));
    for (const sample of this.samples) {
      for (let axis = 0 as Axis; axis < 3; axis++) sample.position[axis] += shift[axis];
      multiply(sample.rotation, turn, sample.rotation);
    }
    copyPose(last, pose).resting = true;
    last.tick = Math.max(last.tick, tick);
    this.streamed = false;
  }

  /** Begins the curve at `tick`, as the body has jumped then. The newest pose stands until a later one comes. */
  startAt(tick: number): void {
    this.start = tick;
    this.dropBefore(tick);
  }

  /** Drops the poses from before `tick` and a rest that began then, but for the newest. */
  dropBefore(tick: number): void {
    while (this.samples.length > 1 && this.at(0).tick < tick) {
      const dropped = this.samples.shift() as Sample;
      if (dropped.resting && samePose(dropped, this.at(0)) && this.samples.length > 1) this.samples.shift();
    }
  }

  /** Whether the curve stays where it is from the tick `to` on. */
  endsBy({ to }: { to: number }): boolean {
    return this.newest.resting && (this.samples.length === 1 || to >= this.newest.tick);
  }

  /** Gives up a guess that no snapshot has followed by the tick `to`, and says whether it did. */
  expire({ to }: { to: number }): boolean {
    const last = this.newest;
    if (last.resting || to < last.tick + STALE_TICKS) return false;
    last.resting = true;
    return true;
  }

  /** Writes the mean velocity over the last few poses, in units a tick; zero once a rest has lasted. */
  heading(out: Vec3, drawn: TimedPose): void {
    const last = this.newest;
    const first = this.at(Math.max(0, this.samples.length - 1 - RECENT));
    const stopped = last.resting && (!this.streamed || drawn.tick > last.tick + PAUSE_TICKS);
    const span = Math.min(Math.max(1, last.tick - first.tick), STALE_TICKS);
    for (let axis = 0 as Axis; axis < 3; axis++)
      out[axis] = stopped ? 0 : (last.position[axis] - first.position[axis]) / span;
  }

  /** Writes the pose at `out.tick`. */
  evaluate(out: TimedPose): void {
    const { tick } = out;
    let index = this.samples.length - 1;
    if (tick >= this.at(index).tick) {
      this.extrapolate(out);
      return;
    }
    while (index >= 0 && this.at(index).tick > tick) index--;
    if (index < 0) {
      copyPose(out, this.at(0));
      return;
    }
    const from = this.at(index);
    const to = this.at(index + 1);
    const before = this.at(Math.max(0, index - 1));
    const after = this.at(Math.min(this.samples.length - 1, index + 2));
    const span = to.tick - from.tick;
    const t = (tick - from.tick) / span;
    for (let axis = 0 as Axis; axis < 3; axis++) {
      const step = to.position[axis] - from.position[axis];
      const lead =
        before === from
          ? step
          : (span * (from.position[axis] - before.position[axis])) / (from.tick - before.tick);
      const trail =
        after === to ? step : (span * (after.position[axis] - to.position[axis])) / (after.tick - to.tick);
      // The harmonic mean of two slopes, or 0 at a turning point, keeps the Hermite curve between
      // its samples: a die does not dip into the table, and a drag does not swing back.
      const start = lead * step > 0 ? (2 * lead * step) / (lead + step) : 0;
      const end = trail * step > 0 ? (2 * trail * step) / (trail + step) : 0;
      out.position[axis] =
        from.position[axis] + t * (start + t * (3 * step - 2 * start - end + t * (start + end - 2 * step)));
    }
    share.t = t;
    slerp(out.rotation, from.rotation, to.rotation, share);
  }

  private extrapolate(out: TimedPose): void {
    const newest = this.samples.length - 1;
    const last = this.at(newest);
    copyPose(out, last);
    let oldest = newest;
    while (!last.resting && oldest > 0 && oldest > newest - RECENT && !this.at(oldest - 1).resting) oldest--;
    if (oldest === newest) return;
    const previous = this.at(newest - 1);
    const first = this.at(oldest);
    // The guess slows as it goes, since falling behind is mended forwards and running ahead is not.
    const late = Math.min(out.tick - last.tick, EXTRAPOLATION_TICKS);
    const ahead = late - (late * late) / (3 * EXTRAPOLATION_TICKS);
    for (let axis = 0 as Axis; axis < 3; axis++) {
      // A holder's poses reach the host unevenly, so one interval alone may overstate the speed.
      const recent = (last.position[axis] - previous.position[axis]) / (last.tick - previous.tick);
      const mean = (last.position[axis] - first.position[axis]) / (last.tick - first.tick);
      if (recent * mean > 0)
        out.position[axis] += ahead * (Math.abs(recent) < Math.abs(mean) ? recent : mean);
    }
    share.t = 1 + ahead / (last.tick - previous.tick);
    slerp(out.rotation, previous.rotation, last.rotation, share);
  }

  private at(index: number): Sample {
    return this.samples[index] as Sample;
  }
}
