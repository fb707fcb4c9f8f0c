// Transforms of rule S3. Each function writes into `out`, which may be one of its inputs.

import type { Pose, Quat, Transform, Vec3 } from "./generated/scene";

export type { Pose, Quat, Transform, Vec3 };

export function identity(): Transform {
  return { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
}

export function copyVec(out: Vec3, v: Readonly<Vec3>): Vec3 {
  out[0] = v[0];
  out[1] = v[1];
  out[2] = v[2];
  return out;
}

export function copyQuat(out: Quat, q: Readonly<Quat>): Quat {
  out[0] = q[0];
  out[1] = q[1];
  out[2] = q[2];
  out[3] = q[3];
  return out;
}

export function copyPose<T extends Pose>(out: T, pose: Pose): T {
  copyVec(out.position, pose.position);
  copyQuat(out.rotation, pose.rotation);
  return out;
}

export function copyTransform(out: Transform, t: Transform): Transform {
  copyVec(out.scale, t.scale);
  return copyPose(out, t);
}

export function sameVec(a: Readonly<Vec3>, b: Readonly<Vec3>): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

export function samePose(a: Pose, b: Pose): boolean {
  const p = a.rotation;
  const q = b.rotation;
  return sameVec(a.position, b.position) && p[0] === q[0] && p[1] === q[1] && p[2] === q[2] && p[3] === q[3];
}

/** The rotation that applies `b` and then `a`. */
export function multiply(out: Quat, a: Readonly<Quat>, b: Readonly<Quat>): Quat {
  const x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
  const y = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2];
  const z = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0];
  out[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function invert(out: Quat, q: Readonly<Quat>): Quat {
  out[0] = -q[0];
  out[1] = -q[1];
  out[2] = -q[2];
  out[3] = q[3];
  return out;
}

export function normalize(out: Quat, q: Readonly<Quat>): Quat {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  out[0] = q[0] / length;
  out[1] = q[1] / length;
  out[2] = q[2] / length;
  out[3] = q[3] / length;
  return out;
}

export function rotate(out: Vec3, q: Readonly<Quat>, v: Readonly<Vec3>): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  out[0] = v[0] + q[3] * x + q[1] * z - q[2] * y;
  out[1] = v[1] + q[3] * y + q[2] * x - q[0] * z;
  out[2] = v[2] + q[3] * z + q[0] * y - q[1] * x;
  return out;
}

/**
 * Turns from `a` to `b` the short way, at an even rate; `t` may pass 1. It comes in an object
 * because V8 allocates for a fraction that is passed to a function too large to inline.
 */
export function slerp(out: Quat, a: Readonly<Quat>, b: Readonly<Quat>, { t }: { t: number }): Quat {
  const dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  let from = 1 - t;
  let to = t;
  if (Math.abs(dot) < 0.99999) {
    const angle = Math.acos(Math.abs(dot));
    from = Math.sin(from * angle);
    to = Math.sin(to * angle);
  }
  if (dot < 0) to = -to;
  out[0] = a[0] * from + b[0] * to;
  out[1] = a[1] * from + b[1] * to;
  out[2] = a[2] * from + b[2] * to;
  out[3] = a[3] * from + b[3] * to;
  return normalize(out, out);
}

const offset: Vec3 = [0, 0, 0];
const inverse: Quat = [0, 0, 0, 1];

/** Takes a point from the own space of `t` to the space that `t` is in. */
export function toWorldPoint(out: Vec3, t: Transform, local: Readonly<Vec3>): Vec3 {
  offset[0] = local[0] * t.scale[0];
  offset[1] = local[1] * t.scale[1];
  offset[2] = local[2] * t.scale[2];
  rotate(offset, t.rotation, offset);
  out[0] = t.position[0] + offset[0];
  out[1] = t.position[1] + offset[1];
  out[2] = t.position[2] + offset[2];
  return out;
}

/** The inverse of `toWorldPoint`. */
export function toLocalPoint(out: Vec3, t: Transform, world: Readonly<Vec3>): Vec3 {
  offset[0] = world[0] - t.position[0];
  offset[1] = world[1] - t.position[1];
  offset[2] = world[2] - t.position[2];
  rotate(offset, invert(inverse, t.rotation), offset);
  out[0] = offset[0] / t.scale[0];
  out[1] = offset[1] / t.scale[1];
  out[2] = offset[2] / t.scale[2];
  return out;
}

/** The world transform of a child of `parent`. */
export function compose(out: Transform, parent: Transform, local: Transform): Transform {
  toWorldPoint(out.position, parent, local.position);
  multiply(out.rotation, parent.rotation, local.rotation);
  out.scale[0] = parent.scale[0] * local.scale[0];
  out.scale[1] = parent.scale[1] * local.scale[1];
  out.scale[2] = parent.scale[2] * local.scale[2];
  return out;
}

/** The local pose that puts a child of `parent` at `world`. */
export function localizePose<T extends Pose>(out: T, parent: Transform, world: Pose): T {
  toLocalPoint(out.position, parent, world.position);
  multiply(out.rotation, invert(inverse, parent.rotation), world.rotation);
  return out;
}

/** The inverse of `compose`. */
export function localize(out: Transform, parent: Transform, world: Transform): Transform {
  localizePose(out, parent, world);
  out.scale[0] = world.scale[0] / parent.scale[0];
  out.scale[1] = world.scale[1] / parent.scale[1];
  out.scale[2] = world.scale[2] / parent.scale[2];
  return out;
}
