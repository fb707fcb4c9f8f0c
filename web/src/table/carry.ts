import { Box3, MathUtils, Matrix4, Quaternion, type Ray, Vector3 } from "three";
import type { Grip, Grips, Toss } from "../actions/grips";
import { type Entity, identity, type Pose, type Vec3 } from "../net";
import { descendants, type Sight } from "../predict/gate";
import { predictSnap } from "../predict/snap";
import { tableSize } from "../scene/furniture";
import { pick, tablePoint } from "../scene/pick";
import type { Piece } from "../scene/pieces";
import { halfHeight, overlapFromAbove, supportUnder, sweepOf } from "../scene/support";
import type { World } from "../scene/world";
import { Fling } from "./fling";
import { isRigid, Jointed } from "./jointed";
import { bearerAt, receiverAt } from "./receiver";
import { Swing } from "./swing";
import { throwPiece } from "./throw";

/** Units between a carried piece and what is under it. */
const clearance = 0.4;
/** More for a card: if a flip and its poses cross on their way, the host turns it edge over edge. */
const cardClearance = 0.55;
/** Less for one with loose pieces on it, which fall this far when it is put down. */
const loadedClearance = 0.06;
/** Units a second, with loose pieces on it. Any faster, a tray's wall knocks its dice out. */
const loadedSpeed = 4;
/** The load is drawn as the host had it, so up to this far behind the piece that it still lies on. */
const loadLag = 2;
/** It starts to rise when it is this near to something higher. */
const lookAhead = 0.25;
/** Units a second. Slower than this is putting down. */
const throwSpeed = 14;
/** A die is meant to be thrown, so less will do. */
const rollSpeed = 5;
/** A piece no wider than this is centred on the pointer; a wider one is held where it was picked. */
const small = 0.95;

const up = new Vector3(0, 1, 0);
const over = new Quaternion(0, 0, 1, 0);
const one = new Vector3(1, 1, 1);
const point = new Vector3();
const turn = new Quaternion();
const box = new Matrix4();

/** A standing figure would hide the squares behind it, so the pointer looks through it. */
function isSurface({ prefab, size }: Piece): boolean {
  return !(prefab?.upright && size[1] > size[0] && prefab.kind !== "chip");
}

/** Carries a grip's piece over the table, clear of others and above the place that a ray points at. */
export class Carry {
  /** Where the target would come to lie if it were put down now. */
  readonly landing: Pose = identity();
  /** The box around all that is carried, as it would lie. */
  readonly footprint = new Matrix4();
  /** False until it is first aimed or turned: a click leaves the piece alone. */
  lifted = false;
  /** The snap point that it would go to. */
  snap: Vec3 | undefined;

  private readonly start: Pose = identity();
  private readonly pose: Pose = identity();
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();
  private readonly goal = new Vector3();
  private readonly facing = new Quaternion();
  /** The box around all that is carried, and the point that is held, in the target's unscaled frame. */
  private readonly bounds = new Matrix4();
  private readonly handle = new Vector3();
  private readonly place = new Vector3();
  private readonly fling = new Fling();
  /** How far the piece still is from being over the pointer. */
  private readonly lag = new Vector3();
  private members = new Set<Piece>();
  /** What lay on the piece when it was taken, and is no reason to lift it higher. */
  private riders: Piece[] = [];
  private obstacles: Piece[] = [];
  /** What it tows by ropes and springs. That may rise with it, so it counts only up to the height that it had. */
  private towed: Piece[] = [];
  private towedTop = 0;
  /** The most that it must pass over, as of the pointer's last move. Whatever rises after that, it has lifted itself. */
  private ceiling = 0;
  private jointed = false;
  /** For a piece that turns on a hinge, and is not carried. */
  private swing: Swing | undefined;
  private upright = false;
  private aimed = false;

  /** `held` is the world point by which the piece was picked. One of a group keeps its distance from it. */
  constructor(
    private readonly table: World & { readonly grips: Grips; readonly sight: Sight },
    readonly grip: Grip,
    private readonly held: Vector3,
    private readonly inGroup = false,
  ) {
    this.measure();
    const stops = [
      table.stage.onFrame("input", (_, { seconds }) => this.step(seconds)),
      table.replica.on("updated", () => this.survey()),
    ];
    grip.on("retargeted", () => {
      this.measure();
      if (this.lifted) this.plan(true);
    });
    grip.on("ended", () => {
      for (const stop of stops) stop();
    });
  }

  /** Moves the piece over the surface that the ray meets. `time` is in milliseconds. */
  aim(ray: Ray, time: number): void {
    if (this.swing) {
      this.aimed = true;
      this.swing.aim(ray);
      this.grip.move(this.swing.pose);
      return;
    }
    const hit = pick(this.obstacles, ray, isSurface);
    this.fling.add(tablePoint(ray, point), time);
    const { sight, pieces } = this.table;
    const receiver =
      bearerAt(sight, pieces.all.get(this.grip.target), this.obstacles, ray) ?? receiverAt(hit, this.kind);
    this.moveOver((this.inGroup ? undefined : receiver) ?? hit?.point ?? point);
  }

  /** Moves the piece over a place on the table. */
  moveOver(place: Vector3): void {
    this.place.copy(place);
    const first = !this.aimed;
    this.aimed = true;
    this.plan(first);
  }

  /** Turns the piece about the vertical, anticlockwise from above. */
  turn(radians: number): void {
    if (this.swing) {
      this.swing.turn(radians);
      this.grip.move(this.swing.pose);
    } else this.rotate(turn.setFromAxisAngle(up, radians));
  }

  /** Turns the piece by a rotation in world space. */
  rotate(by: Quaternion): void {
    this.facing.premultiply(by).normalize();
    this.plan(false);
  }

  /** Turns the piece over at once, as the host's `flip` does. Turning by degrees would sweep what lies below. */
  flip(): void {
    if (this.swing) return;
    this.facing.multiply(over);
    this.rotation.copy(this.facing).toArray(this.pose.rotation);
    this.position.toArray(this.pose.position);
    this.plan(false);
    this.grip.move(this.pose);
  }

  /** Puts the piece down, or throws it if the pointer was moving fast at `time`. */
  drop(time: number): ReturnType<Grip["release"]> {
    // Landing leaves a jointed piece where the host has it, and so would lose a turn on the spot.
    const land = this.aimed || !this.jointed;
    if (this.swing) return this.grip.release(this.grip.pose, { land });
    if (!this.lifted) return this.grip.release(this.grip.pose, { land: false });
    this.plan(false);
    // A jump to the pointer or to a snap point would leave the load behind.
    if (this.riders.length > 0) return this.grip.release(this.grip.pose, { land: false });
    const toss = this.toss(time);
    if (toss) return throwPiece(this.table, this.grip, toss);
    return this.grip.release(this.landing, { land });
  }

  /** Puts the piece back where it was taken, with all that it has moved. */
  cancel(): void {
    void this.grip.release(this.start, { cancel: true });
  }

  private get kind() {
    return this.table.pieces.all.get(this.grip.target)?.prefab?.kind;
  }

  private toss(time: number): Toss | undefined {
    const velocity = this.fling.velocity(time, point);
    const rolls = this.kind === "die";
    if (this.upright || velocity.length() < (rolls ? rollSpeed : throwSpeed)) return undefined;
    const { x, z } = velocity.multiplyScalar(0.7).clampLength(0, 30);
    if (!rolls) return { velocity: [x, 0, z] };
    // No two leave the hand alike, so that a pair does not tumble as one. The host draws the result.
    const wrist = () => 30 * (Math.random() - 0.5);
    return { velocity: [x, 3, z], spin: [z * 1.5 + wrist(), wrist(), wrist() - x * 1.5] };
  }

  private measure(): void {
    const { pieces, replica } = this.table;
    const { position, rotation } = this.grip.pose;
    Object.assign(this.start, { position: [...position], rotation: [...rotation] });
    this.facing.copy(this.rotation.fromArray(rotation));
    const frame = new Matrix4().compose(this.position.fromArray(position), this.rotation, one);
    const toFrame = frame.clone().invert();
    const target = pieces.all.get(this.grip.target);
    const joints = target && new Jointed(replica, target.entity);
    const drawn = (family: Entity[] = []) => family.flatMap(({ id }) => pieces.all.get(id) ?? []);
    const hinge = this.inGroup || replica.settings.editMode ? undefined : joints?.hinge(pieces.all);
    this.jointed = joints?.any === true;
    this.swing = hinge && new Swing(replica, hinge, this.start, this.held);
    this.members = new Set(drawn(joints?.family(isRigid)));
    this.towed = drawn(joints?.family()).filter((piece) => !this.members.has(piece));
    this.towedTop = Math.max(0, ...this.towed.map(({ matrix }) => matrix.elements[13] + halfHeight(matrix)));

    const around = new Box3().expandByPoint(point.set(0, 0, 0));
    for (const { matrix } of this.members) {
      around.union(
        new Box3().setFromCenterAndSize(point, one).applyMatrix4(box.multiplyMatrices(toFrame, matrix)),
      );
    }
    const size = around.getSize(new Vector3());
    this.bounds.makeScale(size.x, size.y, size.z).setPosition(around.getCenter(point));
    const centred = Math.max(size.x, size.z) <= small || this.kind === "card" || this.kind === "deck";
    if (this.inGroup) this.handle.copy(this.held).applyMatrix4(toFrame);
    else if (centred) this.handle.set(0, 0, 0);
    else around.clampPoint(this.handle.copy(this.held).applyMatrix4(toFrame), this.handle);

    this.upright = target?.prefab?.upright === true && !target.entity.hideWhenFaceDown;
    if (this.upright)
      this.facing.premultiply(turn.setFromUnitVectors(point.copy(up).applyQuaternion(this.facing), up));

    this.footprint.multiplyMatrices(frame, this.bounds);
    const floor = this.footprint.elements[13] - halfHeight(this.footprint);
    this.riders = [...pieces.all.values()].filter(
      (piece) =>
        !this.members.has(piece) &&
        piece.entity.parent === undefined &&
        piece.entity.heldBy === undefined &&
        piece.matrix.elements[13] - halfHeight(piece.matrix) > floor + 0.005 &&
        overlapFromAbove(piece.matrix, this.footprint) &&
        !this.table.grips.has(piece.entity.id),
    );
    this.survey();
  }

  private survey(): void {
    const { pieces, replica } = this.table;
    const clear = new Set([...this.members, ...this.riders, ...this.towed]);
    const gripped = new Set(this.table.grips.active.map(({ target }) => target));
    for (const entity of replica.entities.values()) {
      if (!entity.heldBy && !entity.hand && !gripped.has(entity.id)) continue;
      for (const { id } of [entity, ...descendants(replica, entity)]) {
        const piece = pieces.all.get(id);
        if (piece) clear.add(piece);
      }
    }
    this.obstacles = [...pieces.all.values()].filter((piece) => !clear.has(piece));
  }

  /** Works out `goal` and `landing`. With `glide` the piece eases over to them instead of jumping. */
  private plan(glide: boolean): void {
    const { goal, footprint } = this;
    if (this.aimed) {
      const [width, depth] = tableSize(this.table.replica.settings);
      goal.copy(this.place).sub(point.copy(this.handle).applyQuaternion(this.facing));
      goal.x = MathUtils.clamp(goal.x, -width / 2 - 0.5, width / 2 + 0.5);
      goal.z = MathUtils.clamp(goal.z, -depth / 2 - 0.5, depth / 2 + 0.5);
    } else {
      goal.fromArray(this.start.position);
    }
    footprint.compose(goal.setY(0), this.facing, one).multiply(this.bounds);
    sweepOf(box, footprint, this.position.x - goal.x, this.position.z - goal.z, loadLag);
    if (this.riders.some(({ matrix }) => !overlapFromAbove(matrix, box))) {
      this.riders = this.riders.filter(({ matrix }) => overlapFromAbove(matrix, box));
      this.survey();
    }
    goal.y = this.supportUnder(footprint) + halfHeight(footprint) - footprint.elements[13] + 0.002;
    footprint.elements[13] += goal.y;
    goal.toArray(this.landing.position);
    this.facing.toArray(this.landing.rotation);
    const { pieces, sight } = this.table;
    const target = pieces.all.get(this.grip.target);
    const lands = target !== undefined && this.riders.length === 0;
    this.snap = lands ? predictSnap(sight, pieces.all.values(), target, this.landing) : undefined;
    this.ceiling = this.heightToPass(lookAhead);
    if (glide) this.lag.subVectors(this.position, goal).setY(0);
    this.lifted = true;
    this.table.stage.wake();
  }

  /** The height at which the piece clears all that is within `margin` of its way to the goal. */
  private heightToPass(margin: number): number {
    const { footprint, goal, position } = this;
    sweepOf(box, footprint, position.x - goal.x, position.z - goal.z, margin);
    return goal.y - (footprint.elements[13] - halfHeight(footprint)) + this.supportUnder(box);
  }

  private supportUnder(area: Matrix4): number {
    return Math.max(
      supportUnder(area, this.obstacles),
      Math.min(supportUnder(area, this.towed), this.towedTop),
    );
  }

  private step(seconds: number): boolean {
    if (!this.lifted || !this.grip.moving) return false;
    const { position, rotation, goal, lag, pose } = this;
    const ease = 1 - Math.exp(-seconds / 0.05);
    const least = Math.min(this.heightToPass(0), this.ceiling);
    const cruise =
      this.riders.length > 0
        ? least + loadedClearance
        : Math.min(this.heightToPass(lookAhead), this.ceiling) +
          (this.kind === "card" ? cardClearance : clearance);
    // It must be well up before it sets off, or the host's copy, which trails it, clips what it passes.
    if (position.y < least + Math.min(cruise - least, clearance) / 2) lag.subVectors(position, goal).setY(0);
    else if (this.riders.length > 0)
      lag.clampLength(
        0,
        Math.max(0, lag.subVectors(position, goal).setY(0).length() - loadedSpeed * seconds),
      );
    else lag.multiplyScalar(lag.lengthSq() < 1e-5 ? 0 : 1 - ease);
    const x = goal.x + lag.x;
    const z = goal.z + lag.z;
    const gap = cruise - position.y;
    const turning = rotation.angleTo(this.facing) > 1e-3;
    if (x === position.x && z === position.z && Math.abs(gap) < 1e-3 && !turning) return false;

    position.set(x, position.y + gap * (gap > 0 ? ease : ease / 2), z);
    rotation.slerp(this.facing, ease);
    position.toArray(pose.position);
    rotation.toArray(pose.rotation);
    this.grip.move(pose);
    return true;
  }
}
