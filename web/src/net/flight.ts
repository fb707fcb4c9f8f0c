import type { Step } from "./glide";
import { TICK_MS } from "./messages";
import { Track } from "./track";
import { identity, type Pose } from "./transform";

/** A flight sets off at full speed and eases to this share of it, so that the host's news can catch it up. */
const SLOWEST = 0.5;
const SLOWING_MS = 80;
/** Units. A flight that is farther from the host's has met something unforeseen. */
const ASTRAY = 0.6;

const foreseen = { ...identity(), tick: 0 };

/** A throw as its thrower foresees it, until the host has told of as much of it. */
export class Flight {
  /** Where it is in the world, and how many ticks after the release. */
  readonly pose = { ...identity(), tick: 0 };
  private readonly path: Track;
  private age = 0;

  /** `poses` are a tick apart, from the release on. It waits at the last. */
  constructor(poses: readonly Pose[]) {
    this.path = new Track(poses[0] as Pose, 0);
    for (let tick = 1; tick < poses.length; tick++)
      this.path.push(poses[tick] as Pose, tick, tick === poses.length - 1);
  }

  /** Whether the host's piece, so many ticks after the release, is not where it was foreseen. */
  belies({ position }: Pose, tick: number): boolean {
    foreseen.tick = tick;
    this.path.evaluate(foreseen);
    return Math.hypot(...foreseen.position.map((x, axis) => x - (position[axis] as number))) > ASTRAY;
  }

  advance({ milliseconds }: Step): void {
    this.age += milliseconds;
    const flown = SLOWEST * this.age + (1 - SLOWEST) * SLOWING_MS * (1 - Math.exp(-this.age / SLOWING_MS));
    this.pose.tick = Math.min(flown / TICK_MS, this.path.newest.tick);
    this.path.evaluate(this.pose);
  }
}
