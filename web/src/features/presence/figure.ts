import { Color, Euler, type Material, Matrix4, type Mesh, Object3D, Quaternion, Vector3 } from "three";
import type { Animation, Player, Transform } from "../../net";
import { meshOf, type Prefab } from "../../scene/looks";
import { seatColor } from "../../scene/seats";
import { CURL_PARAMETERS, SIDES, type Side, Skeleton } from "../../scene/skeleton";
import { Tag } from "../../scene/tag";

/** An avatar's triggers: the right hand's turn and curls beside the head, and how far it swings. */
export const GESTURES = new Map([
  ["wave", { turn: new Euler(Math.PI / 2, 0, 0), curls: [0, 0, 0], swing: 0.45 }],
  ["thumbsUp", { turn: new Euler(0, 0, -Math.PI / 2), curls: [0, 1, 1], swing: 0.06 }],
]);
const gestureMilliseconds = 1800;

const relaxed = [0.3, 0.2, 0.25];
const pointing = [1, 0, 1];
const pinching = [1, 0.55, 0.6];
const reachingDown = new Quaternion().setFromEuler(new Euler(-0.7, 0, 0));
const ahead = new Vector3(0, 0, 1);
const scale = new Vector3();
const offset = new Vector3();
const turn = new Quaternion();
const palm = new Matrix4();

export class FigureHand {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly curls = new Float64Array(relaxed);
  readonly skeleton: Skeleton;
  /** The curls that its player gives it, and its marker. */
  wanted: readonly number[] = relaxed;
  tracked: Transform | undefined;
  shown = false;

  constructor(readonly side: Side) {
    this.skeleton = new Skeleton(side);
  }
}

/** One other player's head, hands and name. */
export class Figure extends Object3D {
  readonly head: Mesh;
  tag: Tag;
  readonly hands = SIDES.map((side) => new FigureHand(side));
  readonly color: Color;
  /** A player at a screen has a pointer in place of hands. */
  pointer: Transform | undefined;
  holding = false;
  riding = false;
  speaking = false;
  gesture: { name: string; until: number } | undefined;

  private readonly size: Vector3;
  private readonly solid: Material;
  private readonly faint: Material;
  private readonly facing = new Quaternion();

  constructor(
    public player: Player,
    readonly world: Transform,
    prefab: Prefab,
  ) {
    super();
    this.color = new Color(seatColor(player.seat));
    this.head = meshOf({ color: seatColor(player.seat) }, prefab);
    this.tag = new Tag(player.name, seatColor(player.seat));
    this.size = this.head.scale.clone();
    this.solid = this.head.material as Material;
    this.faint = Object.assign(this.solid.clone(), { transparent: true, opacity: 0.3 });
    this.faint.onBeforeCompile = this.solid.onBeforeCompile;
    this.add(this.head, this.tag);
  }

  /** Marks the name while its player speaks. */
  speak(on: boolean): void {
    if (on === this.speaking) return;
    this.speaking = on;
    this.tag.free();
    this.tag = new Tag(this.player.name, seatColor(this.player.seat), false, on);
    this.add(this.tag);
  }

  /** Lets what lies behind the head show through. */
  fade(on: boolean): void {
    this.head.material = on ? this.faint : this.solid;
  }

  animate(animation: Animation | undefined): void {
    for (const hand of this.hands) {
      hand.wanted = CURL_PARAMETERS[hand.side].map((name, n) =>
        Math.min(1, Math.max(0, animation?.floats?.[name] ?? relaxed[n])),
      );
    }
  }

  perform(name: string): void {
    if (GESTURES.has(name)) this.gesture = { name, until: performance.now() + gestureMilliseconds };
  }

  /** Reports whether it goes on moving by itself. With `reaching` a pointer is drawn as a hand. */
  pose(time: { now: number; ease: number }, reaching: boolean): boolean {
    const { head, world, facing } = this;
    head.position.fromArray(world.position);
    head.quaternion.fromArray(world.rotation);
    head.scale.fromArray(world.scale).multiply(this.size);
    this.tag.position.copy(head.position).y += head.scale.y / 2 + 0.3;
    facing.copy(head.quaternion);
    facing.x = facing.z = 0;
    facing.normalize();

    const gesturing = this.gesture !== undefined;
    if (this.gesture && time.now > this.gesture.until) this.gesture = undefined;
    const left = this.poseHand(this.hands[0], time, false);
    return this.poseHand(this.hands[1], time, reaching) || left || gesturing;
  }

  free(): void {
    this.removeFromParent();
    this.tag.free();
    this.faint.dispose();
  }

  private poseHand(hand: FigureHand, time: { now: number; ease: number }, reaching: boolean): boolean {
    const { position, rotation, curls } = hand;
    const gesture = hand.side === "right" && this.gesture ? GESTURES.get(this.gesture.name) : undefined;
    let wanted = hand.wanted;
    scale.x = scale.y = scale.z = hand.skeleton.size = this.world.scale[1];
    rotation.copy(this.facing);
    if (gesture) {
      position.copy(this.head.position).add(offset.set(3, -1, -2).multiply(scale).applyQuaternion(rotation));
      rotation.multiply(turn.setFromAxisAngle(ahead, gesture.swing * Math.sin(time.now / 70)));
      rotation.multiply(turn.setFromEuler(gesture.turn));
      wanted = gesture.curls;
    } else if (hand.tracked) {
      position.fromArray(hand.tracked.position);
      rotation.fromArray(hand.tracked.rotation);
    } else if (reaching && this.pointer) {
      rotation.multiply(reachingDown);
      position.fromArray(this.pointer.position).add(offset.set(0.5, 0.5, 2).applyQuaternion(rotation));
      if (this.holding) position.y += 0.6;
      wanted = this.holding ? pinching : pointing;
    } else {
      offset
        .set(hand.side === "left" ? -4 : 4, -6, -3)
        .multiply(scale)
        .applyQuaternion(rotation);
      position.copy(this.head.position).add(offset);
      position.y = Math.max(position.y, 0.6);
    }
    let easing = false;
    for (let n = 0; n < 3; n++) {
      const gap = wanted[n] - curls[n];
      curls[n] += Math.abs(gap) < 0.01 ? gap : gap * time.ease;
      easing ||= Math.abs(gap) > 1e-9;
    }
    hand.skeleton.pose(palm.compose(position, rotation, scale), curls);
    return easing;
  }
}
