import { Matrix4, Quaternion, type Ray, Vector3 } from "three";
import type { Transform } from "../../net";
import { library } from "../../scene/art/library";
import type { Piece } from "../../scene/pieces";
import type { Patch, Sheet } from "./flatten";
import { CORNER, type Quads, STRIDE } from "./quads";
import type { Node } from "./tree";

/** Units between a surface and what is drawn on it, and the most that is ever lifted out of the table. */
const [CLEARANCE, DEEPEST] = [0.004, 0.3];

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const [corner, across, down, normal, offset] = Array.from({ length: 5 }, () => new Vector3());
const inverse = new Matrix4();

function compose(out: Matrix4, { position: at, rotation: turn, scale: size }: Transform): Matrix4 {
  return out.compose(position.fromArray(at), rotation.fromArray(turn), scale.fromArray(size));
}

/** Sets `corner`, `across` and `down` to a patch as a matrix places it. */
function place(patch: Patch, matrix: Matrix4): void {
  offset.setFromMatrixPosition(matrix);
  corner.fromArray(patch, 0).applyMatrix4(matrix);
  across.fromArray(patch, 3).applyMatrix4(matrix).sub(offset);
  down.fromArray(patch, 6).applyMatrix4(matrix).sub(offset);
}

/** Where a ray has met the plane of a patch: how far away, and at what share of each edge. */
export class Meeting {
  distance = 0.5;
  readonly at = new Float64Array(2);
  fromBehind = false;

  get inside(): boolean {
    const { at } = this;
    return this.distance > 0 && at[0] >= 0 && at[0] <= 1 && at[1] >= 0 && at[1] <= 1;
  }

  find({ origin, direction }: Ray, patch: Patch, matrix: Matrix4): void {
    place(patch, matrix);
    const facing = normal.crossVectors(down, across).dot(direction);
    this.fromBehind = facing > 0;
    this.distance = offset.subVectors(corner, origin).dot(normal) / facing;
    offset.copy(direction).multiplyScalar(this.distance).add(origin).sub(corner);
    this.at[0] = position.crossVectors(down, offset).dot(normal) / normal.lengthSq();
    this.at[1] = position.crossVectors(offset, across).dot(normal) / normal.lengthSq();
  }
}

/** A sheet on its piece, or on its zone. */
export class Placed {
  /** From the sheet's space to the world. */
  readonly matrix = new Matrix4();
  /** Where each of its quads is drawn. One whose image is still on its way is nowhere. */
  slots: ({ quads: Quads; at: number } | undefined)[] = [];
  /** What is lower is drawn first. */
  height = 0.5;

  private readonly local = new Matrix4();
  private readonly last = new Matrix4();

  constructor(
    readonly sheet: Sheet,
    { widget }: Node,
    readonly piece: Piece | undefined,
  ) {
    if (widget.frame) compose(this.local, widget.frame);
    this.locate();
  }

  /** Follows the piece, and reports whether that has moved. */
  follow(): boolean {
    if (!this.piece || this.last.equals(this.piece.matrix)) return false;
    this.locate();
    this.write();
    return true;
  }

  write(): void {
    for (let n = 0; n < this.slots.length; n++) {
      const slot = this.slots[n];
      if (!slot) continue;
      const { numbers } = slot.quads;
      const first = slot.at * STRIDE + CORNER;
      place(this.sheet.quads[n].patch, this.matrix);
      corner.toArray(numbers, first);
      across.toArray(numbers, first + 3);
      down.toArray(numbers, first + 6);
      slot.quads.changed();
    }
  }

  /**
   * Our pieces are not as thick as Tabletop Simulator's, so what faces up from inside its piece, or from
   * just under the table, is lifted to the top. The box of a model says too little of where that is.
   */
  private locate(): void {
    const { matrix, piece } = this;
    if (piece) compose(matrix, piece.world).multiply(this.local);
    else matrix.copy(this.local);
    if (piece) this.last.copy(piece.matrix);
    place(this.sheet.patch, matrix);
    this.height = corner.y;
    if (normal.crossVectors(down, across).normalize().y < 0.9) return;
    let lift = corner.y > -DEEPEST ? Math.max(0, -corner.y) : 0;
    if (piece && !library.model(piece.entity.model?.asset)) {
      const { elements } = piece.matrix;
      const top = elements[13] + (Math.abs(elements[1]) + Math.abs(elements[5]) + Math.abs(elements[9])) / 2;
      offset.copy(corner).setY(elements[13]).applyMatrix4(inverse.copy(piece.matrix).invert());
      const over = Math.max(Math.abs(offset.x), Math.abs(offset.y), Math.abs(offset.z)) <= 0.55;
      if (over && corner.y > 2 * elements[13] - top - CLEARANCE) lift = Math.max(lift, top - corner.y);
    }
    matrix.elements[13] += lift + CLEARANCE;
  }
}
