import {
  Color,
  CylinderGeometry,
  type Material,
  Matrix4,
  type Object3D,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { Batch } from "../../scene/batch";

const sphere = new SphereGeometry(1, 12, 8);
const cylinder = new CylinderGeometry(1, 1, 1, 12, 1, true).translate(0, 0.5, 0);
const up = new Vector3(0, 1, 0);
const unturned = new Quaternion();
const turn = new Quaternion();
const along = new Vector3();
const size = new Vector3();
const matrix = new Matrix4();

/** The rays of the hands: balls and rods that are listed anew in each frame, and drawn in two calls. */
export class Rays {
  /** Of what is added next. */
  readonly color = new Color();
  radius = 0.1;

  private readonly balls: Batch;
  private readonly rods: Batch;
  private ballCount = 0;
  private rodCount = 0;

  constructor(parent: Object3D, material: Material, order = 0) {
    this.balls = new Batch(parent, sphere, material, { order });
    this.rods = new Batch(parent, cylinder, material, { order });
  }

  clear(): void {
    this.ballCount = 0;
    this.rodCount = 0;
    this.balls.resize(0);
    this.rods.resize(0);
  }

  ball(at: Vector3): void {
    size.x = size.y = size.z = this.radius;
    this.put(this.balls, this.ballCount++, at, unturned);
  }

  rod(from: Vector3, to: Vector3): void {
    const { x, y, z } = along.subVectors(to, from);
    size.y = Math.sqrt(x * x + y * y + z * z);
    if (size.y < 1e-6) return;
    size.x = size.z = size.y;
    turn.setFromUnitVectors(up, along.divide(size));
    size.x = size.z = this.radius;
    this.put(this.rods, this.rodCount++, from, turn);
  }

  dispose(): void {
    this.balls.dispose();
    this.rods.dispose();
  }

  private put(batch: Batch, slot: number, at: Vector3, rotation: Quaternion): void {
    batch.resize(slot + 1);
    batch.place(slot, matrix.compose(at, rotation, size));
    batch.tint(slot, this.color);
  }
}
