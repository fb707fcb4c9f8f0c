// Where a ray meets a shape. The tests of three.js allocate for each hit, and these run in a frame.
import { type Ray, Vector3 } from "three";

const spokes = [new Vector3(), new Vector3(), new Vector3()];
const weights = new Float64Array(3);

/** Whether a ray meets the unit cube. */
export function meetsCube({ origin: from, direction: way }: Ray): boolean {
  // It misses if it passes by, as seen along an axis, or starts beyond a face and does not head for it.
  const x = Math.abs(way.x) / 2;
  const y = Math.abs(way.y) / 2;
  const z = Math.abs(way.z) / 2;
  return (
    Math.abs(from.y * way.z - from.z * way.y) <= y + z &&
    Math.abs(from.z * way.x - from.x * way.z) <= z + x &&
    Math.abs(from.x * way.y - from.y * way.x) <= x + y &&
    (Math.abs(from.x) <= 0.5 || from.x * way.x < 0) &&
    (Math.abs(from.y) <= 0.5 || from.y * way.y < 0) &&
    (Math.abs(from.z) <= 0.5 || from.z * way.z < 0)
  );
}

/** Whether a ray meets the front of a triangle. If so, `out` is the point. */
export function meetsTriangle(
  { origin, direction: way }: Ray,
  corners: readonly Vector3[],
  out: Vector3,
): boolean {
  for (let n = 0; n < 3; n++) spokes[n].subVectors(corners[n], origin);
  // Two triangles get exactly opposite weights from the edge that they share, so no ray slips between them.
  for (let n = 0; n < 3; n++) {
    const { x, y, z } = out.crossVectors(spokes[(n + 2) % 3], spokes[(n + 1) % 3]);
    weights[n] = x * way.x + y * way.y + z * way.z;
    if (weights[n] < 0) return false;
  }
  const sum = weights[0] + weights[1] + weights[2];
  if (!(sum > 0)) return false;
  out.copy(corners[0]);
  for (let n = 1; n < 3; n++) {
    out.x += ((corners[n].x - corners[0].x) * weights[n]) / sum;
    out.y += ((corners[n].y - corners[0].y) * weights[n]) / sum;
    out.z += ((corners[n].z - corners[0].z) * weights[n]) / sum;
  }
  return (out.x - origin.x) * way.x + (out.y - origin.y) * way.y + (out.z - origin.z) * way.z >= 0;
}
