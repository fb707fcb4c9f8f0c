import { MathUtils, Quaternion, type Ray, Vector3 } from "three";
import { compose, identity, type Pose, type Replica } from "../net";
import type { Hinge } from "./jointed";

/** Units. A piece that is held nearer to its hinge is steered as if it were held this far out. */
const shortestArm = 0.4;
/** Of two angles that the pointer fits about as well, the nearer wins, by this share of the way between them. */
const reluctance = 0.1;
const step = MathUtils.degToRad(1);

const point = new Vector3();
const turn = new Quaternion();
const rotation = new Quaternion();

/** Turns a held piece about its hinge, so that the point by which it is held stays with the hand. */
export class Swing {
  /** Where the piece should be. */
  readonly pose: Pose = identity();

  private readonly pivot: Vector3;
  private readonly axis: Vector3;
  /** The held point goes round `centre`, and was at `arm` from it. */
  private readonly centre: Vector3;
  private readonly arm: Vector3;
  /** Radians from where the piece was taken. */
  private angle = 0;
  private readonly range = [-Math.PI, Math.PI];
  private readonly limited: boolean;

  constructor(
    replica: Replica,
    { joint, end }: Hinge,
    private readonly start: Pose,
    held: Vector3,
  ) {
    const [own, base] = [end, 1 - end].map((n) =>
      compose(identity(), replica.world(n ? joint.b : joint.a) ?? identity(), {
        ...identity(),
        ...joint.frames?.[n],
      }),
    );
    this.pivot = new Vector3(...base.position);
    this.axis = new Vector3(1, 0, 0).applyQuaternion(turn.fromArray(base.rotation));
    this.arm = held.clone().sub(this.pivot).projectOnPlane(this.axis);
    this.centre = held.clone().sub(this.arm);
    if (this.arm.length() < 0.01) this.arm.set(0, 1, 0).applyQuaternion(turn);
    this.arm.setLength(Math.max(this.arm.length(), shortestArm));
    this.limited = joint.limits !== undefined;
    if (joint.limits) {
      const { x, w } = turn.invert().multiply(rotation.fromArray(own.rotation));
      const now = 2 * Math.atan(x / w);
      const limits = joint.limits.map((degrees) => MathUtils.degToRad(end ? degrees : -degrees) - now);
      this.range = [Math.min(...limits), Math.max(...limits)];
    }
    this.setAngle(0);
  }

  /** Swings the held point as near to a ray as it goes. */
  aim(ray: Ray): void {
    this.seek((place) => ray.distanceToPoint(place));
  }

  /** Swings the held point as near to a hand as it goes. */
  reach(hand: Vector3): void {
    this.seek((place) => hand.distanceTo(place));
  }

  /** Swings it on, anticlockwise from above for an upright hinge. */
  turn(radians: number): void {
    this.setAngle(this.angle + (this.axis.y < -0.5 ? -radians : radians));
  }

  private seek(distanceTo: (place: Vector3) => number): void {
    const [low, high] = this.limited ? this.range : [this.angle - Math.PI, this.angle + Math.PI];
    const perRadian = reluctance * this.arm.length();
    let [best, least] = [this.angle, Number.POSITIVE_INFINITY];
    for (let angle = low; angle < high + step; angle += step) {
      point.copy(this.arm).applyAxisAngle(this.axis, angle).add(this.centre);
      const cost = distanceTo(point) + perRadian * Math.abs(angle - this.angle);
      if (cost >= least) continue;
      best = angle;
      least = cost;
    }
    this.setAngle(best);
  }

  private setAngle(angle: number): void {
    const { start, pose, pivot } = this;
    this.angle = this.limited ? MathUtils.clamp(angle, this.range[0], this.range[1]) : angle;
    turn.setFromAxisAngle(this.axis, this.angle);
    point.fromArray(start.position).sub(pivot).applyQuaternion(turn).add(pivot).toArray(pose.position);
    rotation.fromArray(start.rotation).premultiply(turn).toArray(pose.rotation);
  }
}
