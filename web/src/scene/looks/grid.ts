import type { Grid } from "../../net";
import { pointOf } from "../../predict/grid";
import { type Pen, stroke } from "./drawing";

/** More cells than this along a side are finer than a board's picture can show. */
const MOST_CELLS = 256;

/** A grid's points as X and Z, where the host's snapping has them. */
export function gridPoints(grid: Grid): [number, number][] {
  const { columns, rows } = grid;
  if (Math.max(columns, rows) > MOST_CELLS) return [];
  return Array.from({ length: columns * rows }, (_, i) =>
    pointOf(grid, { column: i % columns, row: Math.floor(i / columns) }),
  );
}

/** Outlines the cell around each point, at 100 to the unit. */
export function drawGrid(pen: Pen, grid: Grid, ink: string): void {
  const sides = grid.kind === "hex" ? 6 : 4;
  const radius = (grid.cell * 50) / Math.cos(Math.PI / sides);
  const path = new Path2D();
  for (const [x, z] of gridPoints(grid)) {
    for (let corner = 0; corner <= sides; corner++) {
      const angle = ((2 * corner + 1) * Math.PI) / sides;
      path[corner ? "lineTo" : "moveTo"](
        x * 100 + radius * Math.cos(angle),
        z * 100 + radius * Math.sin(angle),
      );
    }
  }
  stroke(pen, ink, grid.cell * 2.6, path);
}
