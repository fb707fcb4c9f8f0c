// The points of a grid, as Grid.Nearest in room/scene has them.
import { GRID_REACH, type Grid, SNAP_TOLERANCE, type Vec3 } from "../net";

export interface Cell {
  column: number;
  row: number;
}

/** The distance between rows, how far odd rows are shifted, and where the first point is. */
function layoutOf({ kind, cell, columns, rows }: Grid) {
  const [pitch, shift] = kind === "hex" && rows > 1 ? [(cell * Math.sqrt(3)) / 2, cell / 2] : [cell, 0];
  return { pitch, shift, left: -((columns - 1) * cell + shift) / 2, back: (-(rows - 1) * pitch) / 2 };
}

/** The X and Z of a cell's point, in the board's own space. */
export function pointOf(grid: Grid, { column, row }: Cell): [number, number] {
  const { pitch, shift, left, back } = layoutOf(grid);
  return [left + shift * (row % 2) + column * grid.cell, back + row * pitch];
}

const clamp = (n: number, count: number) => Math.min(Math.max(n, 0), count - 1);

/** The cell whose point is nearest to a place in the board's own space, unless that is off the grid. */
export function nearestCell(grid: Grid, [x, , z]: Vec3): Cell | undefined {
  const { pitch, back } = layoutOf(grid);
  const [earlier, later] = [Math.floor, Math.ceil].map((round) => {
    const row = clamp(round((z - back) / pitch), grid.rows);
    const [start] = pointOf(grid, { column: 0, row });
    const cell = { column: clamp(Math.round((x + SNAP_TOLERANCE - start) / grid.cell), grid.columns), row };
    const point = pointOf(grid, cell);
    return { cell, distance: Math.hypot(point[0] - x, point[1] - z) };
  });
  const nearest = later.distance < earlier.distance - SNAP_TOLERANCE ? later : earlier;
  return nearest.distance <= grid.cell * GRID_REACH + SNAP_TOLERANCE ? nearest.cell : undefined;
}

/** The cells within so many of a place in the board's own space, row by row. */
export function cellsAround(grid: Grid, [x, , z]: Vec3, cells: number): Cell[] {
  const { pitch, left, back } = layoutOf(grid);
  const reach = cells * grid.cell + SNAP_TOLERANCE;
  const span = (at: number, step: number, count: number) =>
    [Math.floor((at - reach) / step) - 1, Math.ceil((at + reach) / step)].map((n) => clamp(n, count));
  const [firstRow, lastRow] = span(z - back, pitch, grid.rows);
  const [firstColumn, lastColumn] = span(x - left, grid.cell, grid.columns);
  const near: Cell[] = [];
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const point = pointOf(grid, { column, row });
      if (Math.hypot(point[0] - x, point[1] - z) <= reach) near.push({ column, row });
    }
  }
  return near;
}
