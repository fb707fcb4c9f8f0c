import { Color, Matrix4, MeshBasicMaterial, MeshStandardMaterial, Quaternion, Vector3 } from "three";
import { identity, localizePose, type Pose, type Transform } from "../../net";
import { Gloves } from "../../scene/gloves";
import { seatColor } from "../../scene/seats";
import { CURL_PARAMETERS, JOINTS, SIDES, Skeleton } from "../../scene/skeleton";
import type { Context } from "./context";
import type { Hand } from "./hand";
import { Rays } from "./rays";
import { LIFE_SIZE } from "./rig";
import type { Travel } from "./travel";

/** Curls go out in this many steps, and no more often than this, since each is an intent. */
const curlSteps = 4;
const curlMilliseconds = 120;
/** Metres of a ray that meets nothing. */
const stub = 0.25;

// Drawn after the panels, which would otherwise cover them.
const skin = new MeshStandardMaterial({ roughness: 0.7, transparent: true });
const light = new MeshBasicMaterial({ transparent: true, opacity: 0.8, toneMapped: false });
const idle = new Color("#aebbb1");
const keen = new Color("#f2cf87");

const point = new Vector3();
const size = new Vector3();
const turn = new Quaternion();
const palm = new Matrix4();
const pose = identity();

interface Parts extends Context {
  readonly hands: readonly Hand[];
  readonly travel: Travel;
}

/** Draws the player's own hands and their rays, and shows the head and hands to the others. */
export class Body {
  private readonly skin: Gloves;
  private readonly rays: Rays;
  private readonly skeletons = SIDES.map((side) => new Skeleton(side));
  private readonly sentCurls = new Float64Array(6).fill(-1);
  private curlsDue = 0.5;
  private avatar: string | undefined;
  /** The avatar's parent, in whose space its poses go. */
  private space: Transform | undefined;

  constructor(private readonly headset: Parts) {
    this.skin = new Gloves(headset.table.stage.scene, [skin], 23);
    this.rays = new Rays(headset.table.stage.scene, light, 24);
    this.refresh();
  }

  refresh(): void {
    const { client, replica, motion } = this.headset.table;
    if (this.avatar !== client.me?.avatar) this.sentCurls.fill(-1);
    this.avatar = client.me?.avatar;
    this.space = motion.world(replica.entities.get(this.avatar ?? "")?.parent ?? "");
    this.skin.color.set(seatColor(client.me?.seat));
  }

  step(): void {
    const { hands, rig, table, time } = this.headset;
    const { streams } = table.client;
    this.skin.clear();
    this.rays.clear();
    if (this.avatar) streams.head(this.shared(rig.head));
    for (let n = 0; n < 2; n++) {
      const { tracker, side } = hands[n];
      streams.marker(side, tracker.tracked && this.avatar ? this.shared(tracker.palm) : null);
      if (!tracker.tracked) continue;
      this.drawHand(hands[n], this.skeletons[n]);
      this.drawRay(hands[n]);
    }
    if (!this.avatar || time.now < this.curlsDue || table.client.state !== "connected") return;
    const changed = this.noteCurls();
    if (changed) this.sendCurls(this.avatar);
  }

  dispose(): void {
    const { client } = this.headset.table;
    this.skin.dispose();
    this.rays.dispose();
    for (const side of SIDES) client.streams.marker(side, null);
    this.sentCurls.fill(Number.NaN);
    if (this.avatar) this.sendCurls(this.avatar);
  }

  private shared(real: { position: Vector3; rotation: Quaternion }): Pose {
    const { rig } = this.headset;
    point.copy(real.position).applyMatrix4(rig.matrix).toArray(pose.position);
    turn.multiplyQuaternions(rig.quaternion, real.rotation).toArray(pose.rotation);
    return this.space ? localizePose(pose, this.space, pose) : pose;
  }

  /** Reports whether a curl has moved most of a step, so that one between two steps does not flicker. */
  private noteCurls(): boolean {
    let changed = false;
    for (let n = 0; n < 6; n++) {
      const curl = this.headset.hands[n < 3 ? 0 : 1].tracker.curls[n % 3];
      if (Math.abs(curl - this.sentCurls[n]) < 0.75 / curlSteps) continue;
      this.sentCurls[n] = Math.round(curl * curlSteps) / curlSteps;
      changed = true;
    }
    return changed;
  }

  private sendCurls(id: string): void {
    const names = SIDES.flatMap((side) => CURL_PARAMETERS[side]);
    const values = [...this.sentCurls].map((curl) => (Number.isNaN(curl) ? null : curl));
    const floats = Object.fromEntries(names.map((name, n) => [name, values[n]]));
    this.curlsDue = this.headset.time.now + curlMilliseconds;
    void this.headset.table.client.send({ type: "animate", id, floats });
  }

  private drawHand({ tracker }: Hand, skeleton: Skeleton): void {
    const { rig } = this.headset;
    skeleton.size = rig.scale.x / LIFE_SIZE;
    if (tracker.bare) {
      for (let n = 0; n < JOINTS; n++) skeleton.joints[n].copy(tracker.joints[n]).applyMatrix4(rig.matrix);
    } else {
      size.x = size.y = size.z = 1 / LIFE_SIZE;
      palm.compose(tracker.palm.position, tracker.palm.rotation, size).premultiply(rig.matrix);
      skeleton.pose(palm, tracker.curls);
    }
    this.skin.add(skeleton);
  }

  private drawRay(hand: Hand): void {
    const { rays } = this;
    const { rig, travel } = this.headset;
    const { ray, picker, hold } = hand;
    const metre = rig.scale.x;
    const aiming = travel.aiming === hand;
    const meets = hand.panelAt > 0 || picker.piece !== undefined;
    rays.color.copy(aiming || meets || hold ? keen : idle);
    if (hold?.taking.near) return;
    if (hand.near && !aiming) {
      rays.radius = 0.005 * metre;
      rays.ball(hand.tip);
      return;
    }
    if (!hand.tracker.points) return;
    const length = hand.panelAt > 0 ? hand.panelAt * metre : meets ? picker.distance : stub * metre;
    point.x = ray.origin.x + length * ray.direction.x;
    point.y = ray.origin.y + length * ray.direction.y;
    point.z = ray.origin.z + length * ray.direction.z;
    if (aiming) point.copy(travel.mark.position);
    else if (hold?.grip.moving) point.fromArray(hold.grip.pose.position);
    rays.radius = 0.001 * metre;
    // A ray from between the eyes would be a blur.
    rays.rod(hand.tracker.pinch ? hand.tip : ray.origin, point);
    rays.radius = 0.004 * metre;
    if (meets) rays.ball(point);
  }
}
