import { Matrix4, type Object3D, Quaternion, Ray, Vector3 } from "three";
import type { Grip, Toss } from "../../actions/grips";
import { copyPose, type Entity, identity, type Pose, TABLE_RIM } from "../../net";
import { ancestors } from "../../predict/gate";
import { tableSize } from "../../scene/furniture";
import type { Piece } from "../../scene/pieces";
import { halfHeight, overlapFromAbove, supportUnder } from "../../scene/support";
import { isRigid, Jointed } from "../../table/jointed";
import { bearerAt } from "../../table/receiver";
import { Swing } from "../../table/swing";
import type { Table } from "../../table/table";
import { throwPiece } from "../../table/throw";
import type { Rig } from "./rig";
import type { Tracker } from "./tracker";

/** Metres a second. A slower hand puts a piece down. */
const throwSpeed = 0.5;
/** Units between a piece on a ray and what is under it. */
const clearance = 0.5;

const up = new Vector3(0, 1, 0);
const point = new Vector3();
const turn = new Quaternion();
const box = new Matrix4();
const ray = new Ray();

/** How a hand stood when it took a piece, in the world. */
export interface Taking {
  near: boolean;
  /** The hand's tip, or where its ray met the piece. */
  point: Vector3;
  rotation: Quaternion;
}

/** Makes a grip's piece follow a hand: rigidly if it was touched, and over the table if it was pointed at. */
export class Hold {
  private readonly start: Pose = identity();
  private readonly pose: Pose = identity();
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();
  /** The target from the held point: in the hand's frame if near, and in the world's if not. */
  private readonly offset = new Vector3();
  private readonly attitude = new Quaternion();
  /** The real room's place. It stands still for a player who holds their own ride, or that would run away. */
  private room: Object3D;
  private piece: Piece | undefined;
  private others: Piece[] = [];
  /** For a piece that turns on a hinge, and is not carried. */
  private swing: Swing | undefined;
  private edges = [0, 0];
  /** On a ray: the target's height over what it stood on, and the level at which the ray is met. */
  private readonly heights = { standing: 0.5, aimed: 0.5 };

  constructor(
    private readonly table: Table,
    private readonly rig: Rig,
    private readonly tracker: Tracker,
    readonly grip: Grip,
    readonly taking: Taking,
  ) {
    this.room = rig;
    this.measure();
    grip.on("retargeted", () => this.measure());
  }

  follow(time: { seconds: number }): void {
    const { tracker, room, position, rotation, piece, pose } = this;
    if (!piece || !this.grip.moving) return;
    if (this.swing) {
      if (this.taking.near) this.swing.reach(point.copy(tracker.tip).applyMatrix4(room.matrix));
      else this.swing.aim(this.pointing());
      this.grip.move(this.swing.pose);
      return;
    }
    if (this.taking.near) {
      turn.multiplyQuaternions(room.quaternion, tracker.palm.rotation);
      rotation.multiplyQuaternions(turn, this.attitude);
      position.copy(this.offset).applyQuaternion(turn).add(point.copy(tracker.tip).applyMatrix4(room.matrix));
      position.y = Math.max(position.y, halfHeight(piece.matrix));
    } else {
      this.hover(piece, time);
    }
    position.toArray(pose.position);
    rotation.toArray(pose.rotation);
    this.grip.move(pose);
  }

  /** Throws the piece if the hand moves fast, and otherwise puts it down. */
  letGo(time: number): Promise<unknown> {
    const velocity = this.tracker.velocity(time);
    if (this.swing || velocity.length() < throwSpeed) return this.grip.release();
    return throwPiece(this.table, this.grip, this.toss(velocity, time));
  }

  putBack(): Promise<unknown> {
    return this.grip.release(this.start, { cancel: true });
  }

  /** Ends a hold that the player did not mean to end. A card from the hand must not fall face up. */
  lose(): Promise<unknown> {
    return this.table.replica.entities.get(this.grip.target)?.hand ? this.putBack() : this.grip.release();
  }

  private toss(velocity: Vector3, time: number): Toss {
    const { quaternion, scale } = this.room;
    const { x, y, z } = velocity.multiply(scale).applyQuaternion(quaternion).clampLength(0, 60);
    const spin = this.tracker.spin(time).applyQuaternion(quaternion);
    // Real fingers roll a die off their tips, which no controller can.
    if (this.piece?.prefab?.kind === "die") spin.add(point.set(z, x / 3, -x).multiplyScalar(1.5));
    return { velocity: [x, y, z], spin: spin.clampLength(0, 50).toArray() };
  }

  /** The hand's ray, in the world. */
  private pointing(): Ray {
    const { tracker, room } = this;
    ray.origin.copy(tracker.origin).applyMatrix4(room.matrix);
    ray.direction.set(0, 0, -1).applyQuaternion(tracker.aim).applyQuaternion(room.quaternion);
    return ray;
  }

  private hover(piece: Piece, { seconds }: { seconds: number }): void {
    const { tracker, position, edges, heights } = this;
    const { origin, direction } = this.pointing();
    const along = Math.abs(origin.y - heights.aimed) / Math.max(-direction.y, 0.02);
    const aimed =
      bearerAt(this.table.sight, piece, this.others, ray) ?? ray.at(along, point).add(this.offset);
    const x = Math.max(-edges[0] / 2, Math.min(edges[0] / 2, aimed.x));
    const z = Math.max(-edges[1] / 2, Math.min(edges[1] / 2, aimed.z));
    box.copy(piece.matrix);
    box.elements[12] = x;
    box.elements[14] = z;
    const y = supportUnder(box, this.others) + heights.standing + clearance;
    // Easing also takes out the tremble that a long ray magnifies.
    const ease = 1 - Math.exp(-seconds / 0.06);
    position.x += (x - position.x) * ease;
    position.y += (y - position.y) * ease;
    position.z += (z - position.z) * ease;
    if (Math.abs(tracker.stick.x) > 0.3)
      this.rotation.premultiply(turn.setFromAxisAngle(up, -3 * tracker.stick.x * seconds));
  }

  private measure(): void {
    const { replica, pieces, client } = this.table;
    const { grip, taking, position, rotation, heights } = this;
    const target = replica.entities.get(grip.target);
    this.piece = pieces.all.get(grip.target);
    if (!target || !this.piece) return;
    // A card in the hand is drawn before the player, and the host has it at the seat.
    copyPose(this.start, (target.hand && replica.world(target.id)) || grip.pose);
    position.fromArray(grip.pose.position);
    rotation.fromArray(grip.pose.rotation);
    this.offset.subVectors(position, taking.point);
    const avatar = replica.entities.get(client.me?.avatar ?? "");
    if (avatar && ancestors(replica, avatar).includes(target)) this.room = this.rig.clone(false);
    const joints = new Jointed(replica, target);
    const hinge = replica.settings.editMode ? undefined : joints.hinge(pieces.all);
    this.swing = hinge && new Swing(replica, hinge, this.start, taking.point);
    if (taking.near) {
      turn.copy(taking.rotation).invert();
      this.offset.applyQuaternion(turn);
      this.attitude.multiplyQuaternions(turn, rotation);
      return;
    }

    const drawn = (entities: Entity[]) => entities.flatMap(({ id }) => pieces.all.get(id) ?? []);
    const underside = ({ matrix }: Piece) => matrix.elements[13] - halfHeight(matrix);
    const bottom = Math.min(...drawn(joints.family(isRigid)).map(underside));
    // It would climb for ever over what rises with it: its partners, and what lies on any of them.
    const family = drawn(joints.family());
    const rises = (other: Piece) =>
      family.some(
        (own) =>
          own === other ||
          (underside(other) > underside(own) + 0.005 && overlapFromAbove(other.matrix, own.matrix)),
      );
    this.others = [...pieces.all.values()].filter((other) => !other.entity.hand && !rises(other));
    this.edges = tableSize(replica.settings).map((edge) => edge + 2 * TABLE_RIM);
    heights.standing = position.y - bottom;
    heights.aimed = taking.point.y;
    if (!target.hand) return;
    // A card leaves the hand face up, and the right way round for its player.
    rotation.setFromAxisAngle(
      up,
      Math.round((this.rig.yaw + this.rig.headYaw) / (Math.PI / 2)) * (Math.PI / 2),
    );
    this.offset.set(0, 0, 0);
    heights.standing = heights.aimed = 0;
  }
}
