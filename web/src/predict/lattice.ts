// Where the table's grid or a neighbouring tile puts a piece, as intents/tiles.go finds it.
import { type Lattice, type Replica, rotate, SNAP_TOLERANCE, TILE_GAP, TILE_REACH, type Vec3 } from "../net";
import type { Solid } from "./solid";

/** The distance between a lattice's rows, and how far each is shifted from the one before. */
export function rowsOf({ kind, cell }: Lattice): { pitch: number; shift: number } {
  return kind === "hex" ? { pitch: (cell * Math.sqrt(3)) / 2, shift: cell / 2 } : { pitch: cell, shift: 0 };
}

export function nearestPoint(lattice: Lattice, [x, , z]: Vec3): [number, number] {
  const { cell, origin: [left, back] = [0, 0], yaw = 0 } = lattice;
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((yaw * Math.PI) / 180));
  const [across, down] = [(x - left) * cos - (z - back) * sin, (x - left) * sin + (z - back) * cos];
  const { pitch, shift } = rowsOf(lattice);
  const [earlier, later] = [Math.floor, Math.ceil].map((round) => {
    const row = round(down / pitch);
    const u = row * shift + Math.floor((across + SNAP_TOLERANCE - row * shift) / cell + 0.5) * cell;
    return { u, v: row * pitch, distance: Math.hypot(u - across, row * pitch - down) };
  });
  const { u, v } = later.distance < earlier.distance - SNAP_TOLERANCE ? later : earlier;
  return [left + u * cos + v * sin, back - u * sin + v * cos];
}

const footprint = ({ size, world: { scale } }: Solid) => [size[0] * scale[0], size[2] * scale[2]];

/** The places that the nearest tile of its own kind leaves for a tile. */
function besideNeighbour(tile: Solid, others: Solid[], [x, , z]: Vec3): Lattice | undefined {
  const sides = tile.prefab?.kind === "card" ? tile.prefab.sides : undefined;
  const own = footprint(tile);
  if (!sides || (sides === 4 && Math.max(...own) > 1.05 * Math.min(...own))) return undefined;
  let [nearest, least]: [Solid | undefined, number] = [undefined, TILE_REACH * Math.min(...own)];
  for (const other of others) {
    if (other.entity.prefab !== tile.entity.prefab || other.entity.heldBy || other.entity.hand) continue;
    const { position, rotation } = other.world;
    const alike = footprint(other).every((edge, axis) => Math.abs(edge - own[axis]) < 0.05 * edge);
    const distance = Math.hypot(position[0] - x, position[2] - z);
    if (alike && distance < least && Math.abs(rotate([0, 0, 0], rotation, [0, 1, 0])[1]) > 0.99)
      [nearest, least] = [other, distance];
  }
  if (!nearest) return undefined;
  const [width, depth] = footprint(nearest);
  const back = rotate([0, 0, 0], nearest.world.rotation, [0, 0, 1]);
  return {
    kind: sides === 6 ? "hex" : "square",
    cell: Math.min(width, depth) + TILE_GAP,
    origin: [nearest.world.position[0], nearest.world.position[2]],
    yaw: (Math.atan2(back[0], back[2]) * 180) / Math.PI + (sides === 6 && width > depth ? 30 : 0),
  };
}

/** Where a piece lines up if no snap point is in reach. */
export function latticeSnap(replica: Replica, others: Solid[], piece: Solid, at: Vec3): Vec3 | undefined {
  const lattice = replica.settings.table.grid ?? besideNeighbour(piece, others, at);
  if (!lattice) return undefined;
  const [x, z] = nearestPoint(lattice, at);
  return [x, 0, z];
}
