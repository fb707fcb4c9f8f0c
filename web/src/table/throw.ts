// The first moments of a throw, foreseen so that its thrower need not wait for the host.
import { Matrix4, Quaternion, Vector3 } from "three";
import type { Grip, Toss } from "../actions/grips";
import type { Entity, Pose } from "../net";
import { HALF_GRAVITY } from "../net/generated/transport";
import { TICK_MS } from "../net/messages";
import { tableSize } from "../scene/furniture";
import type { Piece } from "../scene/pieces";
import { halfHeight, supportUnder } from "../scene/support";
import type { World } from "../scene/world";
import { Jointed } from "./jointed";

/** A longer guess would be too far off. */
const mostTicks = 24;
/** Units. Anything that stands higher above a piece's underside is in its way. */
const kerb = 0.1;
const gravity = 2 * HALF_GRAVITY;

/** What a thrown piece may meet. `edges` are the table's, along X and Z. */
interface Surroundings {
  obstacles: readonly Piece[];
  edges: readonly number[];
}

/** A pose for each tick while a box falls and slides. It ends where it hits something, as only the host knows what follows. */
export function foreseeThrow(
  { size, friction }: { size: Vector3; friction: number },
  from: Pose,
  { velocity = [0, 0, 0], spin = [0, 0, 0] }: Toss,
  { obstacles, edges }: Surroundings,
): Pose[] {
  const position = new Vector3(...from.position);
  const rotation = new Quaternion(...from.rotation);
  const move = new Vector3(...velocity).multiplyScalar(TICK_MS / 1000);
  const axis = new Vector3(...spin);
  const angle = (axis.length() * TICK_MS) / 1000;
  const turn = new Quaternion().setFromAxisAngle(axis.normalize(), angle);
  const box = new Matrix4().compose(position, rotation, size);
  const half = halfHeight(box);
  const poses: Pose[] = [];
  while (poses.length <= mostTicks) {
    poses.push({ position: position.toArray(), rotation: rotation.toArray() });
    const height = position.y;
    move.y -= gravity;
    box.compose(position.add(move), rotation.premultiply(turn), size);
    const floor = supportUnder(box, obstacles) + half;
    if (floor > height + kerb || Math.abs(position.x) > edges[0] / 2 || Math.abs(position.z) > edges[1] / 2)
      break;
    if (position.y > floor) continue;
    position.y = floor;
    const braking = friction * Math.max(0, -move.y);
    move.y = 0;
    move.setLength(Math.max(0, move.length() - braking));
  }
  return poses;
}

const fliesFreely = ({ hand, parent, bodyType = "dynamic" }: Entity) =>
  hand === undefined && parent === undefined && bodyType === "dynamic";

/** Lets go of a grip's piece with a toss, and draws it flying at once. */
export function throwPiece({ pieces, replica }: World, grip: Grip, toss: Toss): ReturnType<Grip["release"]> {
  const piece = pieces.all.get(grip.target);
  const joints = piece && new Jointed(replica, piece.entity);
  if (!joints || joints.any || !fliesFreely(piece.entity) || replica.settings.editMode)
    return grip.release(grip.pose, toss);
  const family = new Set(joints.family());
  const obstacles = [...pieces.all.values()].filter(
    ({ entity }) => !family.has(entity) && !entity.heldBy && !entity.hand,
  );
  const body = {
    size: new Vector3().setFromMatrixScale(piece.matrix),
    friction: piece.prefab?.friction ?? 0.5,
  };
  const around = { obstacles, edges: tableSize(replica.settings) };
  return grip.release(grip.pose, toss, foreseeThrow(body, grip.pose, toss, around));
}
