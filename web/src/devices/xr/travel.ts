import { signal } from "@preact/signals";
import { Mesh, MeshBasicMaterial, type Ray, RingGeometry, Vector3 } from "three";
import { compose, copyTransform, identity, type Pose } from "../../net";
import { tableSize } from "../../scene/furniture";
import type { Cards } from "./cards";
import type { Context, HandState } from "./context";
import { BUTTON } from "./tracker";

/** Radians in one step of turning. */
export const TURN_STEP = Math.PI / 6;
/** How far a stick goes to act, and how far back before it acts again. */
const stick = { on: 0.7, off: 0.3 };
/** Metres. */
const farthestJump = 6;

const ring = new RingGeometry(0.17, 0.2, 40).rotateX(-Math.PI / 2);
const ringMaterial = new MeshBasicMaterial({ color: "#f2cf87", depthTest: false, toneMapped: false });

/** The middle between the two hands, and the line from the left to the right, in the real room. */
class Span {
  readonly middle = new Vector3();
  readonly line = new Vector3();

  measure(left: HandState, right: HandState): void {
    this.middle.lerpVectors(left.tracker.tip, right.tracker.tip, 0.5);
    this.line.subVectors(right.tracker.tip, left.tracker.tip);
  }
}

interface Parts extends Context {
  readonly cards: Cards;
}

/** Where the player is: their seat or ride, turning, teleporting, and scaling the world with two hands. */
export class Travel {
  /** Where a teleport would end. */
  readonly mark = new Mesh(ring, ringMaterial);
  /** The hand whose ray chooses it. */
  aiming: HandState | undefined;
  /** Set from the menu, for hands that have no stick. */
  readonly wanted = signal(false);
  /** Whether the next frame takes the player back to their place. */
  lost = true;

  private readonly leaning = [false, false];
  private readonly spans = { before: new Span(), now: new Span() };
  private readonly change = { factor: 1.5, turn: 0.5 };
  private stretching = false;
  private edges = [0, 0];
  /** Where the host last put the avatar, in its parent's space. */
  private placed = { key: "", pose: identity() };

  constructor(private readonly headset: Parts) {
    this.mark.visible = false;
    this.mark.renderOrder = 5;
    this.notePlacing();
  }

  get choosing(): boolean {
    return this.wanted.value;
  }

  /** Goes back to the seat, or to the place in the ride, in the next frame. */
  recentre(): void {
    this.lost = true;
  }

  /** Follows the host when it gives the player another seat or parent. */
  notePlacing(): void {
    const { replica, client } = this.headset.table;
    const avatar = replica.entities.get(client.me?.avatar ?? "");
    const key = `${avatar?.id} ${avatar?.parent} ${avatar?.stream}`;
    this.edges = tableSize(replica.settings);
    if (key === this.placed.key) return;
    this.placed = { key, pose: avatar ? copyTransform(identity(), avatar.local) : identity() };
    this.recentre();
  }

  step(): void {
    const { hands, rig } = this.headset;
    if (this.lost) this.goHome();
    for (let n = 0; n < 2; n++) {
      const hand = hands[n];
      const { x, y } = hand.tracker.stick;
      if (hand.tracker.clicks & (1 << BUTTON.stick)) this.recentre();
      if (x * x + y * y < stick.off * stick.off) {
        if (this.leaning[n] && this.aiming === hand && hand.tracker.tracked) this.land(hand);
        this.leaning[n] = false;
      } else if (hand.hold) {
        this.leaning[n] = true;
      } else if (!this.leaning[n] && (Math.abs(x) > stick.on || y < -stick.on)) {
        this.leaning[n] = true;
        if (y < -stick.on) this.aiming = hand;
        else rig.turn(x > 0 ? -TURN_STEP : TURN_STEP);
      }
    }
    if (this.choosing) this.aiming = this.headset.busiest;
    else if (this.aiming && !this.leaning[hands.indexOf(this.aiming)]) this.aiming = undefined;
    this.mark.visible = this.aiming !== undefined;
    if (this.aiming) this.ground(this.aiming.ray, this.mark.position);
    this.mark.scale.copy(rig.scale);
    this.stretch();
  }

  land(hand: HandState): void {
    this.headset.rig.teleport(this.ground(hand.ray, this.mark.position));
    this.aiming = undefined;
    this.wanted.value = false;
  }

  /** Where a ray meets the table, or else the floor. */
  ground({ origin, direction }: Ray, out: Vector3): Vector3 {
    const { position, scale } = this.headset.rig;
    const fall = Math.max(-direction.y, 1e-3);
    out.copy(origin).addScaledVector(direction, origin.y / fall).y = 0;
    if (origin.y > 0 && Math.abs(out.x) < this.edges[0] / 2 && Math.abs(out.z) < this.edges[1] / 2)
      return out;
    out
      .copy(origin)
      .addScaledVector(direction, Math.min((origin.y - position.y) / fall, farthestJump * scale.x));
    out.y = position.y;
    return out;
  }

  private goHome(): void {
    const { rig, table } = this.headset;
    const { replica, client, motion } = table;
    const ride = motion.world(replica.entities.get(client.me?.avatar ?? "")?.parent ?? "");
    this.lost = false;
    rig.board(ride);
    const head = ride && compose(identity(), ride, this.placed.pose);
    if (head) rig.putHead(head, head.scale[1]);
    else rig.sit(replica.settings.seats.find(({ seat }) => seat === client.me?.seat) ?? this.gallery());
    this.headset.cards.recall();
  }

  /** Where a spectator stands: at a corner, out of the seats' way. */
  private gallery(): Pose {
    const [x, z] = this.edges.map((edge) => edge / 2 + 4);
    const half = Math.atan2(x, z) / 2;
    return { position: [x, 7, z], rotation: [0, Math.sin(half), 0, Math.cos(half)] };
  }

  private stretch(): void {
    const { hands, rig } = this.headset;
    const { before, now } = this.spans;
    const going = this.stretching;
    this.stretching =
      hands[0].clutching && hands[1].clutching && hands[0].tracker.tracked && hands[1].tracker.tracked;
    if (!this.stretching) return;
    now.measure(hands[0], hands[1]);
    const apart = Math.min(now.line.lengthSq(), before.line.lengthSq()) > 0.05 ** 2;
    if (going && apart) {
      const a = before.line;
      const b = now.line;
      this.change.factor = Math.sqrt(b.lengthSq() / a.lengthSq());
      this.change.turn = Math.atan2(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z + 0.2 * a.y * b.y);
      rig.stretch(this.change, before.middle, now.middle);
    }
    before.measure(hands[0], hands[1]);
  }
}
