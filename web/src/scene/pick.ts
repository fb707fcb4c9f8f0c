import { Box3, type BufferGeometry, Matrix4, Ray, Vector3 } from "three";
import type { Piece } from "./pieces";
import { meetsCube, meetsTriangle } from "./ray";

export interface Hit {
  piece: Piece;
  point: Vector3;
  distance: number;
}

type Accept = (piece: Piece) => boolean;

const cube = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));
const inverse = new Matrix4();
const local = new Ray();
const point = new Vector3();
const corners = [new Vector3(), new Vector3(), new Vector3()];

/** Finds pieces. It allocates nothing, so a hand may ask in every frame. */
export class Picker {
  /** What the last search found. */
  piece: Piece | undefined;
  readonly point = new Vector3();
  distance = Number.POSITIVE_INFINITY;
  /** How far `near` looks. */
  reach = 0.5;

  /** Finds the first piece whose drawn surface a ray meets. Only those along it have their triangles tested. */
  along(pieces: readonly Piece[], ray: Ray, accept?: Accept): boolean {
    const { origin, direction } = ray;
    this.piece = undefined;
    this.distance = Number.POSITIVE_INFINITY;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i];
      const { world, radius, look } = piece;
      const x = world.position[0] - origin.x;
      const y = world.position[1] - origin.y;
      const z = world.position[2] - origin.z;
      const along = x * direction.x + y * direction.y + z * direction.z;
      const misses = x * x + y * y + z * z - along * along > radius * radius;
      if (misses || along < -radius || along - radius > this.distance || (accept && !accept(piece))) continue;
      local.copy(ray).applyMatrix4(inverse.copy(piece.matrix).invert());
      if (!meetsCube(local)) continue;
      for (let part = 0; part < look.parts.length; part++)
        this.meet(piece, look.parts[part].geometry, origin);
    }
    return this.piece !== undefined;
  }

  /** Finds the piece whose box is nearest to a point, and of several around it the smallest. */
  near(pieces: readonly Piece[], at: Vector3, accept?: Accept): boolean {
    this.piece = undefined;
    this.distance = this.reach;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i];
      const x = piece.world.position[0] - at.x;
      const y = piece.world.position[1] - at.y;
      const z = piece.world.position[2] - at.z;
      const most = piece.radius + this.reach;
      if (x * x + y * y + z * z > most * most || (accept && !accept(piece))) continue;
      point.copy(at).applyMatrix4(inverse.copy(piece.matrix).invert()).clamp(cube.min, cube.max);
      const distance = point.applyMatrix4(piece.matrix).distanceTo(at);
      const smaller = !this.piece || piece.radius < this.piece.radius;
      if (distance > this.distance + (smaller ? 1e-6 : -1e-6)) continue;
      this.piece = piece;
      this.distance = distance;
      this.point.copy(point);
    }
    return this.piece !== undefined;
  }

  /** A copy of what the last search found. */
  hit(): Hit | undefined {
    return this.piece && { piece: this.piece, point: this.point.clone(), distance: this.distance };
  }

  private meet(piece: Piece, { attributes: { position }, index }: BufferGeometry, origin: Vector3): void {
    const count = index?.count ?? position?.count ?? 0;
    for (let first = 0; first + 2 < count; first += 3) {
      for (let n = 0; n < 3; n++)
        corners[n].fromBufferAttribute(position, index ? index.array[first + n] : first + n);
      const met = meetsTriangle(local, corners, point);
      if (!met) continue;
      const distance = point.applyMatrix4(piece.matrix).distanceTo(origin);
      if (distance >= this.distance) continue;
      this.piece = piece;
      this.distance = distance;
      this.point.copy(point);
    }
  }
}

const shared = new Picker();

/** The first piece whose drawn surface a ray meets. */
export function pick(pieces: Iterable<Piece>, ray: Ray, accept?: Accept): Hit | undefined {
  shared.along([...pieces], ray, accept);
  return shared.hit();
}

/** The piece whose box is nearest to a point, within `reach`. */
export function pickNear(pieces: Iterable<Piece>, at: Vector3, reach: number): Hit | undefined {
  shared.reach = reach;
  shared.near([...pieces], at);
  return shared.hit();
}

/** Where a ray meets the plane of the table's top. One that never does counts as meeting it far away. */
export function tablePoint(ray: Ray, out = new Vector3()): Vector3 {
  return ray.at(Math.abs(ray.origin.y) / Math.max(-ray.direction.y, 0.02), out).setY(0);
}
