// The flat things that are drawn and built on, and the grids that they have.
import type { Vector3 } from "three";
import { toLocalPoint } from "../net";
import type { Piece } from "../scene/pieces";
import type { World } from "../scene/world";

/** A piece's edges in the world, along its own axes. */
export const edgesOf = ({ size, world }: Piece) => size.map((edge, axis) => edge * world.scale[axis]);

/** Whether a piece is much wider than it is tall, as a map, a sheet or a card is. */
export function isFlat(piece: Piece): boolean {
  const [x, y, z] = edgesOf(piece);
  return y <= 0.25 * Math.min(x, z);
}

/** The highest piece with a grid at a point, as seen from above. */
export function boardAt({ pieces }: World, point: Vector3): Piece | undefined {
  const under = ({ entity, world, size }: Piece) => {
    const local = entity.grid && toLocalPoint([0, 0, 0], world, point.toArray());
    return local && Math.abs(local[0]) <= size[0] / 2 && Math.abs(local[2]) <= size[2] / 2;
  };
  return [...pieces.all.values()].filter(under).sort((a, b) => b.world.position[1] - a.world.position[1])[0];
}

/** The kind of the grid at a point, which may be the table's own, and the width of its cells in the world. */
export function gridAt(world: World, point: Vector3): { kind: string; cell: number } | undefined {
  const board = boardAt(world, point);
  const grid = board?.entity.grid;
  return grid
    ? { kind: grid.kind, cell: grid.cell * board.world.scale[0] }
    : world.replica.settings.table.grid;
}
