import { t } from "../../language";
import { tenths } from "../../language/tenths";
import { type Entity, type Json, MAX_COORDINATE, type Transform, toLocalPoint, type Vec3 } from "../../net";
import { nearestCell } from "../../predict/grid";

/** Rule S1. */
const centimetresPerUnit = 6.35;
const inchesPerUnit = 2.5;
const farthest = 2 * MAX_COORDINATE;

/** A piece that may have a grid. */
export interface Board {
  entity: Pick<Entity, "grid">;
  world: Transform;
}

/** The steps between two places on a board's grid, in words. A diagonal step counts as one. */
function stepsOn({ entity: { grid }, world }: Board, from: Vec3, to: Vec3): string | undefined {
  if (!grid) return undefined;
  const [a, b] = [from, to].map((end) => nearestCell(grid, toLocalPoint([0, 0, 0], world, end)));
  if (!a || !b) return undefined;
  const rows = b.row - a.row;
  if (grid.kind !== "hex") {
    const steps = Math.max(Math.abs(b.column - a.column), Math.abs(rows));
    return t("{steps|# square|# squares}", { steps });
  }
  const slant = b.column - Math.floor(b.row / 2) - (a.column - Math.floor(a.row / 2));
  const steps = Math.max(Math.abs(slant), Math.abs(rows), Math.abs(slant + rows));
  return t("{steps|# hex|# hexes}", { steps });
}

/** A distance as seen from above: in cells too, if both ends are over one grid. The topmost grid counts. */
export function measure(from: Vec3, to: Vec3, pieces: Iterable<Board>): string {
  const units = Math.hypot(to[0] - from[0], to[2] - from[2]);
  const inches = t("{inches} in", { inches: tenths(units * inchesPerUnit) });
  const [steps] = [...pieces]
    .filter(({ entity }) => entity.grid)
    .sort((a, b) => b.world.position[1] - a.world.position[1])
    .flatMap((board) => stepsOn(board, from, to) ?? []);
  return steps ? `${steps} · ${inches}` : `${inches} · ${tenths(units * centimetresPerUnit)} cm`;
}

/** A point in an event's data, which any peer may have written. */
export function pointIn(data: Json | undefined, field: string): Vec3 | undefined {
  const point = data && typeof data === "object" && !Array.isArray(data) ? data[field] : undefined;
  const fits = (x: Json) => typeof x === "number" && Math.abs(x) <= farthest;
  return Array.isArray(point) && point.length === 3 && point.every(fits) ? (point as Vec3) : undefined;
}
