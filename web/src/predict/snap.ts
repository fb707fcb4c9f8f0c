// Where the host puts a piece that lands near a snap point or on a grid.
import type { Grid, Snap, Transform, Vec3, View } from "../net";
import { rotate, toLocalPoint, toWorldPoint } from "../net/transform";

/** An entity that may have snap points, as it is drawn. */
export interface Board {
  entity: Pick<View, "snaps" | "grid" | "heldBy">;
  world: Transform;
  size: readonly number[];
}

const defaultRadius = 0.5;
const apart = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const reaches = (snap: Snap, point: Vec3) => apart(snap.position, point) <= (snap.radius || defaultRadius);
const clamp = (n: number, count: number) => Math.min(Math.max(n, 0), count - 1);

/** The nearest point of each of the two nearest rows. */
function gridPoints({ kind, cell, columns, rows }: Grid, [x, , z]: Vec3, top: number): Snap[] {
  const [pitch, shift] = kind === "hex" && rows > 1 ? [(cell * Math.sqrt(3)) / 2, cell / 2] : [cell, 0];
  const left = -((columns - 1) * cell + shift) / 2;
  const back = (-(rows - 1) * pitch) / 2;
  return [Math.floor, Math.ceil].map((round) => {
    const row = clamp(round((z - back) / pitch), rows);
    const start = left + shift * (row % 2);
    const column = clamp(Math.round((x - start) / cell), columns);
    return { position: [start + column * cell, top, back + row * pitch], radius: cell * 0.75 };
  });
}

/** The world position of the nearest snap point that reaches `position`. */
export function nearestSnap(boards: Iterable<Board>, position: Vec3, onTable: Snap[] = []): Vec3 | undefined {
  let best: Vec3 | undefined;
  const consider = (point: Vec3) => {
    if (!best || apart(point, position) < apart(best, position)) best = point;
  };
  for (const snap of onTable) if (reaches(snap, position)) consider([...snap.position]);
  for (const { entity, world, size } of boards) {
    const { snaps = [], grid, heldBy } = entity;
    if ((!grid && snaps.length === 0) || heldBy || rotate([0, 0, 0], world.rotation, [0, 1, 0])[1] <= 0)
      continue;
    const local = toLocalPoint([0, 0, 0], world, position);
    for (const snap of grid ? [...snaps, ...gridPoints(grid, local, size[1] / 2)] : snaps) {
      if (reaches(snap, local)) consider(toWorldPoint([0, 0, 0], world, snap.position));
    }
  }
  return best;
}
