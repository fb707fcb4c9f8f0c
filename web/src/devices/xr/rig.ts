import { Group, MathUtils, Quaternion, Vector3 } from "three";
import type { Pose, Transform } from "../../net";

/** Units in a metre, at life size. */
export const LIFE_SIZE = 1 / 0.0635;
/** How large the world may be made, against life. */
const zooms = { least: 0.2, most: 12 };
/** Metres: a dining table, unless that is too near the eyes. */
const usualHeight = 0.75;
const belowEyes = 0.4;

const up = new Vector3(0, 1, 0);
const pivot = new Vector3();
const shift = new Vector3();

/** The turn about the vertical that is part of a rotation. */
export function yawOf(y: number, w: number): number {
  return 2 * Math.atan2(y, w);
}

/** The player's real room, placed in the world. Its own space is the headset's, in metres from the floor. */
export class Rig extends Group {
  /** In the real room. */
  readonly head = { position: new Vector3(0, 1.6, 0), rotation: new Quaternion() };
  yaw = 0;

  /** Metres from the real floor to the table, once the player has chosen. */
  private chosenHeight: number | undefined;
  private ride: Transform | undefined;
  private readonly rideAt = new Vector3();
  private rideYaw = 0;

  constructor() {
    super();
    this.scale.setScalar(LIFE_SIZE);
    this.settle();
  }

  /** How large the world seems, against life. */
  get zoom(): number {
    return LIFE_SIZE / this.scale.x;
  }

  /** Metres from the real floor to the table's top. */
  get height(): number {
    return -this.position.y / this.scale.x;
  }

  get headYaw(): number {
    return yawOf(this.head.rotation.y, this.head.rotation.w);
  }

  /** Puts the head at a world pose's place and heading, with the player so many times life-size. */
  putHead({ position, rotation }: Pose, size: number): void {
    this.scale.setScalar(LIFE_SIZE * MathUtils.clamp(size, 1 / zooms.most, 1 / zooms.least));
    this.yaw = yawOf(rotation[1], rotation[3]) - this.headYaw;
    this.pin(this.head.position, pivot.fromArray(position));
  }

  /** Goes to a seat, with the table life-size and at its height. */
  sit(seat: Pose): void {
    this.putHead(seat, 1);
    this.level(this.chosenHeight ?? Math.min(usualHeight, this.head.position.y - belowEyes));
  }

  /** Raises the table by so many metres. It stays between the floor and the eyes. */
  raise(metres: number): void {
    this.chosenHeight = MathUtils.clamp(this.height + metres, 0, Math.max(0, this.head.position.y - 0.1));
    this.level(this.chosenHeight);
  }

  turn(radians: number): void {
    pivot.copy(this.head.position).applyMatrix4(this.matrix);
    this.yaw += radians;
    this.pin(this.head.position, pivot);
  }

  /** Brings the head over a world point, at the same height. */
  teleport(to: Vector3): void {
    pivot.copy(this.head.position).applyMatrix4(this.matrix);
    pivot.x = to.x;
    pivot.z = to.z;
    this.pin(this.head.position, pivot);
  }

  /** Makes the world so many times larger and turns it, and takes what was at the real point `from` to `to`. */
  stretch(change: { factor: number; turn: number }, from: Vector3, to: Vector3): void {
    pivot.copy(from).applyMatrix4(this.matrix);
    const zoom = Math.min(zooms.most, Math.max(zooms.least, (LIFE_SIZE / this.scale.x) * change.factor));
    this.scale.x = this.scale.y = this.scale.z = LIFE_SIZE / zoom;
    this.yaw -= change.turn;
    this.pin(to, pivot);
  }

  /** Goes along with a drawn transform from now on, or with nothing. */
  board(ride: Transform | undefined): void {
    this.ride = ride;
    if (!ride) return;
    this.rideAt.fromArray(ride.position);
    this.rideYaw = yawOf(ride.rotation[1], ride.rotation[3]);
  }

  /** Follows the ride's place and heading. The horizon stays level, or a tumble would make the player ill. */
  follow(): void {
    const { ride } = this;
    if (!ride) return;
    const turned = yawOf(ride.rotation[1], ride.rotation[3]) - this.rideYaw;
    this.position.sub(this.rideAt).applyAxisAngle(up, turned).add(shift.fromArray(ride.position));
    this.yaw += turned;
    this.board(ride);
    this.settle();
  }

  private level(height: number): void {
    this.position.y = -height * this.scale.x;
    this.settle();
  }

  /** Moves so that a point of the real room is at a point of the world. */
  private pin(real: Vector3, world: Vector3): void {
    this.position.copy(world).sub(shift.copy(real).multiply(this.scale).applyAxisAngle(up, this.yaw));
    this.settle();
  }

  private settle(): void {
    this.quaternion.setFromAxisAngle(up, this.yaw);
    this.updateMatrixWorld();
  }
}
