// Host and client must compute the same bits, since each pose is built on earlier ones. So this file
// and predict.ts use only operations that IEEE 754 rounds one way, in the order of internal/net/wire.
import type { Quat, Vec3 } from "./datagram";

export function round(x: number): number {
  return Math.floor(x + 0.5);
}

function square(v: readonly number[]): number {
  return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

function scaled(v: readonly number[], k: number): Vec3 {
  return [v[0] * k, v[1] * k, v[2] * k];
}

/** `q` at unit length, unless it has no direction. */
export function unit(q: Readonly<Quat>): Quat | undefined {
  const n = Math.sqrt(square(q) + q[3] * q[3]);
  return n > 1e-100 && n < 1e100 ? [q[0] / n, q[1] / n, q[2] / n, q[3] / n] : undefined;
}

/** The rotation that applies `r` and then `q`. */
function product(q: Quat, r: Quat): Quat {
  return [
    q[3] * r[0] + q[0] * r[3] + q[1] * r[2] - q[2] * r[1],
    q[3] * r[1] + q[1] * r[3] + q[2] * r[0] - q[0] * r[2],
    q[3] * r[2] + q[2] * r[3] + q[0] * r[1] - q[1] * r[0],
    q[3] * r[3] - q[0] * r[0] - q[1] * r[1] - q[2] * r[2],
  ];
}

/** The shorter turn between two rotations: its world axis times the tangent of a quarter of its angle. */
export function turnBetween(from: Quat, to: Quat): Vec3 {
  const d = product(to, [-from[0], -from[1], -from[2], from[3]]);
  return scaled(d, 1 / (d[3] < 0 ? d[3] - 1 : d[3] + 1));
}

/** The inverse of turnBetween. */
export function turned(from: Quat, turn: Vec3): Quat {
  return unit(product([turn[0] * 2, turn[1] * 2, turn[2] * 2, 1 - square(turn)], from)) ?? [0, 0, 0, 1];
}

/** Multiplies a turn's angle, with Padé approximants in place of the arctangent and the tangent. */
export function stretched(turn: Vec3, factor: number): Vec3 {
  const s = square(turn);
  const k = factor * ((15 + 4 * s) / (15 + 9 * s));
  const a = Math.min(s * (k * k), 2.4);
  return scaled(turn, k * ((15 - a) / (15 - 6 * a)));
}

/** Where a rotation takes x, y and z. */
function axes([x, y, z, w]: Quat): Vec3[] {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
    [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)],
    [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
  ];
}

/** How far a rotated cube reaches below its centre, in half edges. */
export function cubeReach(q: Quat): number {
  const [x, y, z] = axes(q);
  return Math.abs(x[1]) + Math.abs(y[1]) + Math.abs(z[1]);
}

/** Tips a rotation the shortest way until its steepest axis is vertical. */
export function flattened(q: Quat): Quat {
  const steepest = axes(q).reduce((best, axis) => (Math.abs(axis[1]) > Math.abs(best[1]) ? axis : best));
  const [x, y, z] = scaled(steepest, steepest[1] < 0 ? -1 : 1);
  return unit(product([-z, 0, x, 1 + y], q)) ?? [0, 0, 0, 1];
}

export function smallestThree(q: Quat, scale: number): { largest: number; parts: number[] } {
  let largest = 0;
  for (let i = 1; i < 4; i++) {
    if (Math.abs(q[i]) > Math.abs(q[largest])) largest = i;
  }
  const signed = q[largest] < 0 ? -scale : scale;
  return { largest, parts: [1, 2, 3].map((i) => round(q[(largest + i) % 4] * signed)) };
}

export function fromSmallestThree(largest: number, parts: Vec3, scale: number): Quat {
  const v = fromSteps(parts, scale);
  const q: Quat = [0, 0, 0, 0];
  for (let i = 0; i < 3; i++) q[(largest + 1 + i) % 4] = v[i];
  q[largest] = Math.sqrt(Math.max(0, 1 - square(v)));
  return unit(q) ?? [0, 0, 0, 1];
}

export function fromSteps(steps: Vec3, scale: number): Vec3 {
  return [steps[0] / scale, steps[1] / scale, steps[2] / scale];
}
