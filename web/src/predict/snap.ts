// The snap point on which the host puts a piece that lands, as intents/snap_points.go finds it.
import {
  FREE_CELLS,
  GRID_REACH,
  identity,
  LARGEST_RIDER,
  LEAST_UPWARD,
  type Pose,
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
import { isMarker } from "./grab";
import { type Cell, cellsAround, nearestCell, pointOf } from "./grid";
import { latticeSnap } from "./lattice";
import type { Solid } from "./solid";

/** Where a piece is let go: its centre, and the height of its top. A board over that does not count. */
export interface Drop {
  position: Vec3;
  top: number;
}

interface Candidate extends Snap {
  radius: number;
  /** In world space. */
  point: Vec3;
  /** The table's points have none. */
  board: Solid | undefined;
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

const liesOnTable = ({ entity }: Solid) => !entity.heldBy && !entity.hand && !isAvatar(entity);

/** Whether a piece lies under a drop's centre, or within `reach` of it. */
function isBelow({ world, size }: Solid, { position, top }: Drop, reach: number): boolean {
  const [x, y, z] = world.position;
  const extent = extentOf(world, size);
  return (
    Math.abs(x - position[0]) <= extent[0] + reach &&
    Math.abs(z - position[2]) <= extent[2] + reach &&
    y - extent[1] <= top &&
    y + extent[1] >= LOWEST
  );
}

function offersPoints(board: Solid, drop: Drop): boolean {
  const { entity, world } = board;
  if (!entity.grid && !entity.snaps) return false;
  return rotate([0, 0, 0], world.rotation, [0, 1, 0])[1] > LEAST_UPWARD && isBelow(board, drop, SNAP_REACH);
}

/** The listed points of a board, or with none of the table, and then some of its grid. */
function pointsOf(replica: Replica, board: Solid | undefined, cells: Cell[]): Candidate[] {
  const snaps = [...((board?.entity ?? replica.settings).snaps ?? [])];
  const grid = board?.entity.grid;
  if (grid) {
    for (const [x, z] of cells.map((cell) => pointOf(grid, cell)))
      snaps.push({ ...grid, position: [x, board.size[1] / 2, z], radius: grid.cell * GRID_REACH });
  }
  return snaps.map(({ position, radius, occupied }) => ({
    position,
    occupied,
    radius: radius || SNAP_RADIUS,
    point: toWorldPoint([0, 0, 0], board?.world ?? TABLE, position),
    board,
  }));
}

const localTo = (board: Solid | undefined, position: Vec3) =>
  toLocalPoint([0, 0, 0], board?.world ?? TABLE, position);

function inReach(replica: Replica, board: Solid | undefined, drop: Drop): Candidate[] {
  const local = localTo(board, drop.position);
  const cell = board?.entity.grid && nearestCell(board.entity.grid, local);
  return pointsOf(replica, board, cell ? [cell] : []).filter(
    ({ position, radius }) => apart(position, local) <= radius + SNAP_TOLERANCE,
  );
}

function isTaken({ point, radius, board }: Candidate, solids: Solid[]): boolean {
  const span = (radius * (board?.world.scale[0] ?? 1)) / 2;
  return solids.some(
    ({ entity, world: { position } }) =>
      position[1] > point[1] && apart(position, point) < span && entity !== board?.entity && !entity.scenery,
  );
}

function tiedForLeast(candidates: Candidate[], measure: (point: Vec3) => number): Candidate[] {
  const least = candidates.reduce((low, { point }) => Math.min(low, measure(point)), Infinity);
  return candidates.filter(({ point }) => measure(point) <= least + SNAP_TOLERANCE);
}

/** A tie goes to the highest point, then to the table or the board whose id comes first, and then to the point that is listed first. */
function nearestOf(candidates: Candidate[], drop: Drop): Candidate | undefined {
  const nearest = tiedForLeast(candidates, (point) => apart(point, drop.position));
  const idOf = ({ board }: Candidate) => board?.entity.id ?? "";
  let first: Candidate | undefined;
  for (const candidate of tiedForLeast(nearest, (point) => -point[1])) {
    if (!first || idOf(candidate) < idOf(first)) first = candidate;
  }
  return first;
}

/** The nearest point that reaches a drop, or the nearest free one if that is taken and says so, in world space. */
export function nearestSnap(replica: Replica, solids: Iterable<Solid>, drop: Drop): Vec3 | undefined {
  const lying = [...solids].filter(liesOnTable);
  const boards = [undefined, ...lying.filter((board) => offersPoints(board, drop))];
  const nearest = nearestOf(
    boards.flatMap((board) => inReach(replica, board, drop)),
    drop,
  );
  if (nearest?.occupied !== "elsewhere" || !isTaken(nearest, lying)) return nearest?.point;
  const { board } = nearest;
  const grid = board?.entity.grid;
  const cells = grid ? cellsAround(grid, localTo(board, drop.position), FREE_CELLS) : [];
  const free = pointsOf(replica, board, cells).filter((candidate) => !isTaken(candidate, lying));
  return (nearestOf(free, drop) ?? nearest).point;
}

/**
 * The point that a held piece goes to if it is put down at a pose. A die, a jointed piece, a child that
 * stays one, a marker over a figure and a counter over a card go to none.
 */
export function predictSnap(
  sight: Sight,
  solids: Iterable<Solid>,
  piece: Solid,
  pose: Pose,
): Vec3 | undefined {
  const { entity, prefab, size, world } = piece;
  const comesOff = isMarker(entity) && !editing(sight);
  if ((entity.parent !== undefined && !comesOff) || prefab?.kind === "die") return undefined;
  const carried = new Set([entity, ...descendants(sight.replica, entity)].map(({ id }) => id));
  const jointed = [...sight.replica.joints.values()].some(({ a, b }) => carried.has(a) || carried.has(b));
  if (jointed && !editing(sight)) return undefined;
  const levelled = prefab?.upright || ["card", "deck", "chip"].includes(prefab?.kind ?? "");
  const [, halfHeight] = extentOf({ ...world, rotation: levelled ? TABLE.rotation : pose.rotation }, size);
  const others = [...solids].filter((other) => !carried.has(other.entity.id));
  const drop = { position: pose.position, top: pose.position[1] + halfHeight };
  const isFigureBelow = (other: Solid) =>
    other.prefab?.upright && liesOnTable(other) && isBelow(other, drop, 0);
  const areaOf = ({ size, world: { scale } }: Pick<Solid, "size" | "world">) =>
    size[0] * scale[0] * size[2] * scale[2];
  const isCardBelow = (other: Solid) =>
    other.prefab?.kind === "card" &&
    !other.prefab.tile &&
    !other.prefab.single &&
    areaOf({ size, world }) <= LARGEST_RIDER * areaOf(other) &&
    liesOnTable(other) &&
    isBelow(other, drop, 0);
  if (entity.metadata?.attachesOnDrop === true && others.some(isFigureBelow)) return undefined;
  if (prefab?.rides && !editing(sight) && others.some(isCardBelow)) return undefined;
  const receives = ({ prefab: other }: Solid) =>
    other?.kind === "bag" || (other?.kind === "deck" && (prefab?.kind === "card" || prefab?.kind === "deck"));
  const goesIn = others.some((other) => receives(other) && liesOnTable(other) && isBelow(other, drop, 0));
  const point = nearestSnap(sight.replica, others, drop);
  return point || goesIn ? point : latticeSnap(sight.replica, others, piece, pose.position);
}
