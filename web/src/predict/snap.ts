// The snap point on which the host puts a piece that lands, as intents/snap_points.go finds it.
import {
  type Entity,
  GRID_REACH,
  identity,
  LEAST_UPWARD,
  type Pose,
  type Prefab,
  type Replica,
  rotate,
  SNAP_RADIUS,
  SNAP_REACH,
  SNAP_TOLERANCE,
  type Snap,
  type Transform,
  toLocalPoint,
  toWorldPoint,
  type Vec3,
} from "../net";
import { descendants, editing, isAvatar, type Sight } from "./gate";
import { nearestCell, pointOf } from "./grid";

/** An entity as it is drawn. `size` is before any scale. */
export interface Solid {
  entity: Entity;
  prefab: Pick<Prefab, "kind" | "upright"> | undefined;
  world: Transform;
  size: readonly number[];
}

/** Where a piece is let go: its centre, and the height of its top. A board over that does not count. */
export interface Drop {
  position: Vec3;
  top: number;
}

interface Candidate {
  point: Vec3;
  /** The table's is empty. */
  board: string;
}

/** The host looks for boards from this height upwards. */
const LOWEST = -1;
const TABLE = identity();

const apart = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** Half the edges of the upright box around a piece. */
function extentOf({ rotation, scale }: Transform, size: readonly number[]): Vec3 {
  const extent: Vec3 = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const edge: Vec3 = [0, 0, 0];
    edge[axis] = (size[axis] * scale[axis]) / 2;
    for (const [i, x] of rotate(edge, rotation, edge).entries()) extent[i] += Math.abs(x);
  }
  return extent;
}

function offersPoints({ entity, world, size }: Solid, { position, top }: Drop): boolean {
  if (!(entity.grid || entity.snaps) || entity.heldBy || entity.hand || isAvatar(entity)) return false;
  const [x, y, z] = world.position;
  const extent = extentOf(world, size);
  return (
    rotate([0, 0, 0], world.rotation, [0, 1, 0])[1] > LEAST_UPWARD &&
    Math.abs(x - position[0]) <= extent[0] + SNAP_REACH &&
    Math.abs(z - position[2]) <= extent[2] + SNAP_REACH &&
    y - extent[1] <= top &&
    y + extent[1] >= LOWEST
  );
}

/** A board's points, and the nearest one of its grid. */
function snapsOf({ entity: { snaps = [], grid }, size }: Solid, local: Vec3): Snap[] {
  const cell = grid && nearestCell(grid, local);
  if (!cell) return snaps;
  const [x, z] = pointOf(grid, cell);
  return [...snaps, { position: [x, size[1] / 2, z], radius: grid.cell * GRID_REACH }];
}

function inReach(snaps: Snap[], local: Vec3, frame: Transform, board: string): Candidate[] {
  return snaps
    .filter(({ position, radius }) => apart(position, local) <= (radius || SNAP_RADIUS) + SNAP_TOLERANCE)
    .map(({ position }) => ({ point: toWorldPoint([0, 0, 0], frame, position), board }));
}

function tiedForLeast(candidates: Candidate[], measure: (point: Vec3) => number): Candidate[] {
  const least = candidates.reduce((low, { point }) => Math.min(low, measure(point)), Infinity);
  return candidates.filter(({ point }) => measure(point) <= least + SNAP_TOLERANCE);
}

/**
 * The nearest point that reaches a drop, in world space. A tie goes to the highest point, then to the
 * table or the board whose id comes first, and then to the point that is listed first.
 */
export function nearestSnap(replica: Replica, solids: Iterable<Solid>, drop: Drop): Vec3 | undefined {
  const lists = [inReach(replica.settings.snaps ?? [], drop.position, TABLE, "")];
  for (const board of solids) {
    if (!offersPoints(board, drop)) continue;
    const local = toLocalPoint([0, 0, 0], board.world, drop.position);
    lists.push(inReach(snapsOf(board, local), local, board.world, board.entity.id));
  }
  const nearest = tiedForLeast(lists.flat(), (point) => apart(point, drop.position));
  let first: Candidate | undefined;
  for (const candidate of tiedForLeast(nearest, (point) => -point[1])) {
    if (!first || candidate.board < first.board) first = candidate;
  }
  return first?.point;
}

/** The point that a held piece goes to if it is put down at a pose. A die, a child and a jointed piece go to none. */
export function predictSnap(
  sight: Sight,
  solids: Iterable<Solid>,
  piece: Solid,
  pose: Pose,
): Vec3 | undefined {
  const { entity, prefab, size, world } = piece;
  if (entity.parent !== undefined || prefab?.kind === "die") return undefined;
  const carried = new Set([entity, ...descendants(sight.replica, entity)].map(({ id }) => id));
  const jointed = [...sight.replica.joints.values()].some(({ a, b }) => carried.has(a) || carried.has(b));
  if (jointed && !editing(sight)) return undefined;
  const levelled = prefab?.upright || ["card", "deck", "chip"].includes(prefab?.kind ?? "");
  const [, halfHeight] = extentOf({ ...world, rotation: levelled ? TABLE.rotation : pose.rotation }, size);
  const others = [...solids].filter((other) => !carried.has(other.entity.id));
  return nearestSnap(sight.replica, others, { position: pose.position, top: pose.position[1] + halfHeight });
}
