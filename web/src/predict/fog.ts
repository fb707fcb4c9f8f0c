// What fog hides, as room/fog.go works it out: all within a fog zone's outline that is not revealed.
import {
  FOG_CELLS_PER_UNIT,
  FOG_PATCH_CELLS,
  type FogPatch,
  identity,
  type Replica,
  type Seat,
  toLocalPoint,
  type Vec3,
  type Zone,
} from "../net";

type Seen = Pick<Replica, "zones" | "records">;

const decoded = new WeakMap<FogPatch, Uint8Array>();

/** Whether a patch has revealed a cell, counted from the patch's own corner. */
export function isRevealed(patch: FogPatch, x: number, z: number): boolean {
  const bits = decoded.get(patch) ?? Uint8Array.from(atob(patch.bits), (byte) => byte.charCodeAt(0));
  decoded.set(patch, bits);
  const bit = z * FOG_PATCH_CELLS + x;
  return (bits[bit >> 3] & (1 << (bit & 7))) !== 0;
}

export function fogZones({ zones }: Pick<Replica, "zones">): Zone[] {
  return [...zones.values()].filter(({ kind }) => kind === "fog");
}

export function seesThrough({ seats }: Zone, seat: Seat | undefined): boolean {
  return seat === "black" || (seat !== undefined && seats.includes(seat));
}

/** The fog zones that hide a point. */
export function fogsAt(replica: Seen, point: Vec3): Zone[] {
  const cell = [point[0], point[2]].map((along) => Math.floor(along * FOG_CELLS_PER_UNIT));
  const [x, z] = cell.map((along) => Math.floor(along / FOG_PATCH_CELLS));
  return fogZones(replica).filter(({ id, position, rotation, size }) => {
    const local = toLocalPoint(
      [0, 0, 0],
      { ...identity(), position, rotation: rotation ?? [0, 0, 0, 1] },
      point,
    );
    if (Math.abs(local[0]) > size[0] / 2 || Math.abs(local[2]) > size[2] / 2) return false;
    const patch = replica.records("fog").get(`${id} ${x} ${z}`);
    return !patch || !isRevealed(patch, cell[0] - x * FOG_PATCH_CELLS, cell[1] - z * FOG_PATCH_CELLS);
  });
}
