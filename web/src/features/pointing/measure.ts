import type { Entity, Json, Transform, Vec3 } from "../../net";
import type { Grid } from "../../net/scene";
import { toLocalPoint } from "../../net/transform";

/** Rule S1. */
const centimetresPerUnit = 6.35;
const inchesPerUnit = 2.5;
/** Twice the bound of rule S4. */
const farthest = 1024;

/** A piece that may have a grid. */
export interface Board {
  entity: Pick<Entity, "grid">;
  world: Transform;
}

/** The column and row of the point nearest to a place on a grid, as the host's snapping finds it. */
function cellAt({ kind, cell, columns, rows }: Grid, [x, , z]: Vec3): [number, number] | undefined {
  const [pitch, shift] = kind === "hex" && rows > 1 ? [Math.sqrt(3) / 2, 0.5] : [1, 0];
  const across = x / cell + (columns - 1 + shift) / 2;
  const down = z / cell / pitch + (rows - 1) / 2;
  const within = (n: number, count: number) => Math.min(Math.max(n, 0), count - 1);
  const [nearest] = [Math.floor(down), Math.ceil(down)]
    .map((near) => {
      const row = within(near, rows);
      const along = across - shift * (row % 2);
      const column = within(Math.round(along), columns);
      return { row, column, away: Math.hypot(along - column, (down - row) * pitch) };
    })
    .sort((a, b) => a.away - b.away);
  return nearest.away <= 0.75 ? [nearest.column, nearest.row] : undefined;
}

/** The steps between two places on a board's grid, in words. A diagonal step counts as one. */
function stepsOn({ entity: { grid }, world }: Board, from: Vec3, to: Vec3): string | undefined {
  if (!grid) return undefined;
  const [a, b] = [from, to].map((end) => cellAt(grid, toLocalPoint([0, 0, 0], world, end)));
  if (!a || !b) return undefined;
  const rows = b[1] - a[1];
  if (grid.kind !== "hex") {
    const steps = Math.max(Math.abs(b[0] - a[0]), Math.abs(rows));
    return steps === 1 ? "1 square" : `${steps} squares`;
  }
  const slant = b[0] - Math.floor(b[1] / 2) - (a[0] - Math.floor(a[1] / 2));
  const steps = Math.max(Math.abs(slant), Math.abs(rows), Math.abs(slant + rows));
  return steps === 1 ? "1 hex" : `${steps} hexes`;
}

/** A distance as seen from above: in cells too, if both ends are over one grid. The topmost grid counts. */
export function measure(from: Vec3, to: Vec3, pieces: Iterable<Board>): string {
  const units = Math.hypot(to[0] - from[0], to[2] - from[2]);
  const inches = `${(units * inchesPerUnit).toFixed(1)} in`;
  const [steps] = [...pieces]
    .filter(({ entity }) => entity.grid)
    .sort((a, b) => b.world.position[1] - a.world.position[1])
    .flatMap((board) => stepsOn(board, from, to) ?? []);
  return steps ? `${steps} · ${inches}` : `${inches} · ${(units * centimetresPerUnit).toFixed(1)} cm`;
}

/** A point in an event's data, which any peer may have written. */
export function pointIn(data: Json | undefined, field: string): Vec3 | undefined {
  const point = data && typeof data === "object" && !Array.isArray(data) ? data[field] : undefined;
  const fits = (x: Json) => typeof x === "number" && Math.abs(x) <= farthest;
  return Array.isArray(point) && point.length === 3 && point.every(fits) ? (point as Vec3) : undefined;
}
