import { Box3, Matrix4, Mesh, type Ray, Raycaster, Vector3 } from "three";
import type { Piece } from "../scene/pieces";

export interface Hit {
  piece: Piece;
  point: Vector3;
  distance: number;
}

const cube = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));
const inverse = new Matrix4();
const local = new Raycaster();
const probe = new Mesh();
const point = new Vector3();

/** How far along the ray a piece's bounding sphere begins, or NaN if the ray misses it. */
function sphereEntry({ origin, direction }: Ray, { world, radius }: Piece): number {
  const x = world.position[0] - origin.x;
  const y = world.position[1] - origin.y;
  const z = world.position[2] - origin.z;
  const along = x * direction.x + y * direction.y + z * direction.z;
  if (along < -radius) return Number.NaN;
  return along - Math.sqrt(radius * radius - (x * x + y * y + z * z - along * along));
}

function hitOf(ray: Ray, piece: Piece): Hit | undefined {
  local.ray.copy(ray).applyMatrix4(inverse.copy(piece.matrix).invert());
  if (!local.ray.intersectsBox(cube)) return undefined;
  let best: Hit | undefined;
  for (const { geometry } of piece.look.parts) {
    probe.geometry = geometry;
    const [first] = local.intersectObject(probe, false);
    if (!first) continue;
    const distance = first.point.applyMatrix4(piece.matrix).distanceTo(ray.origin);
    if (!best || distance < best.distance) best = { piece, point: first.point, distance };
  }
  return best;
}

/** The first piece whose drawn surface a ray meets. Only those along the ray have their triangles tested. */
export function pick(pieces: Iterable<Piece>, ray: Ray, accept?: (piece: Piece) => boolean): Hit | undefined {
  const along: { piece: Piece; entry: number }[] = [];
  for (const piece of pieces) {
    const entry = sphereEntry(ray, piece);
    if (!Number.isNaN(entry) && (accept?.(piece) ?? true)) along.push({ piece, entry });
  }
  let best: Hit | undefined;
  for (const { piece, entry } of along.sort((a, b) => a.entry - b.entry)) {
    if (best && entry > best.distance) break;
    const hit = hitOf(ray, piece);
    if (hit && (!best || hit.distance < best.distance)) best = hit;
  }
  return best;
}

/** The piece whose box is nearest to a point, within `reach`: for a hand that touches things. */
export function pickNear(pieces: Iterable<Piece>, at: Vector3, reach: number): Hit | undefined {
  let best: Hit | undefined;
  for (const piece of pieces) {
    if (point.fromArray(piece.world.position).distanceTo(at) > piece.radius + reach) continue;
    cube.clampPoint(point.copy(at).applyMatrix4(inverse.copy(piece.matrix).invert()), point);
    const distance = point.applyMatrix4(piece.matrix).distanceTo(at);
    const nearer = !best || distance < best.distance - 1e-6;
    const smaller = best && distance < best.distance + 1e-6 && piece.radius < best.piece.radius;
    if (distance <= reach && (nearer || smaller)) best = { piece, point: point.clone(), distance };
  }
  return best;
}

/** Where a ray meets the plane of the table's top. One that never does counts as meeting it far away. */
export function tablePoint(ray: Ray, out = new Vector3()): Vector3 {
  return ray.at(Math.abs(ray.origin.y) / Math.max(-ray.direction.y, 0.02), out).setY(0);
}
