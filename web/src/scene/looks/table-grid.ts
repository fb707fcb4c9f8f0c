import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { Lattice } from "../../net";
import { rowsOf } from "../../predict/lattice";

/** More cells than this across the table would be a grey haze. */
const MOST_CELLS = 240;

/** The ends of as much of a line as lies within some reach of the middle, if any does. */
function clipped(from: Vector3, to: Vector3, reach: { x: number; z: number }): Vector3[] {
  let [first, last] = [0, 1];
  for (const axis of ["x", "z"] as const) {
    const shares = [-reach[axis], reach[axis]].map((edge) => (edge - from[axis]) / (to[axis] - from[axis]));
    [first, last] = [Math.max(first, Math.min(...shares)), Math.min(last, Math.max(...shares))];
  }
  return first < last ? [first, last].map((share) => from.clone().lerp(to, share)) : [];
}

/** Outlines the cells of the table's grid, as far as the felt goes. */
export function tableGrid(
  grid: Lattice,
  width: number,
  depth: number,
): LineSegments<BufferGeometry, LineBasicMaterial> {
  const { cell, origin: [x, z] = [0, 0], yaw = 0 } = grid;
  const { pitch, shift } = rowsOf(grid);
  const sides = grid.kind === "hex" ? 6 : 4;
  const radius = cell / 2 / Math.cos(Math.PI / sides);
  const [up, angle] = [new Vector3(0, 1, 0), (yaw * Math.PI) / 180];
  const middle = new Vector3(-x, 0, -z).applyAxisAngle(up, -angle);
  const reach = Math.hypot(width, depth) / 2 + cell;
  const points: Vector3[] = [];
  for (
    let row = Math.ceil((middle.z - reach) / pitch);
    row * pitch < middle.z + reach && 2 * reach < MOST_CELLS * cell;
    row++
  ) {
    for (
      let column = Math.ceil((middle.x - reach - row * shift) / cell);
      column * cell + row * shift < middle.x + reach;
      column++
    ) {
      // Its neighbours draw the other half of a cell's edges.
      for (let edge = 0; edge < sides / 2; edge++) {
        const ends = [-1, 1].map((end) => {
          const turn = ((2 * edge + end) * Math.PI) / sides;
          return new Vector3(
            column * cell + row * shift + radius * Math.cos(turn),
            0.003,
            row * pitch + radius * Math.sin(turn),
          )
            .applyAxisAngle(up, angle)
            .add({ x, y: 0, z });
        });
        points.push(...clipped(ends[0], ends[1], { x: width / 2, z: depth / 2 }));
      }
    }
  }
  return new LineSegments(
    new BufferGeometry().setFromPoints(points),
    new LineBasicMaterial({ color: "#fffaf0", transparent: true, opacity: 0.2 }),
  );
}
