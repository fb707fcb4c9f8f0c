import { MAX_COLUMN_BITS } from "../generated/transport";
import type { Column, PoseRun } from "../generated/wire";
import type { Quat, Vec3 } from "./datagram";
import { fromSmallestThree, fromSteps } from "./rotation";

interface Placed {
  position?: Vec3;
  rotation?: Quat;
}

function numbers({ least = 0, bits = 0, data = "" }: Column, count: number): number[] {
  const bytes = atob(data);
  if (bits < 0 || bits > MAX_COLUMN_BITS || bytes.length !== Math.ceil((count * bits) / 8))
    throw new Error("a column of poses does not have the length that it says");
  return Array.from({ length: count }, (_, row) => {
    let n = 0;
    for (let at = row * bits; at < (row + 1) * bits; at++)
      n = 2 * n + ((bytes.charCodeAt(at >> 3) >> (7 - (at & 7))) & 1);
    return least + n;
  });
}

/** An update's entities, each with the position and rotation that the update's `poses` give it. */
export function withPoses<T extends Placed>(entities: T[] = [], runs: PoseRun[] = []): T[] {
  const placed = runs.length > 0 ? [...entities] : entities;
  for (const { first, count, positionScale, partScale, columns } of runs) {
    if (first < 0 || first + count > entities.length)
      throw new Error("a run of poses lies outside the entities");
    const [x, y, z, largest, a, b, c] = columns.map((column) => numbers(column, count));
    for (let row = 0; row < count; row++) {
      placed[first + row] = {
        ...entities[first + row],
        position: fromSteps([x[row], y[row], z[row]], positionScale),
        rotation: fromSmallestThree(largest[row] & 3, [a[row], b[row], c[row]], partScale),
      };
    }
  }
  return placed;
}
