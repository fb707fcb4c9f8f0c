import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { cardsOf, moved } from "../../actions/hand-order";
import { t } from "../../language";
import { identity, LEAST_UPWARD, type Pose, rotate, type Vec3 } from "../../net";
import type { Context, HandState } from "./context";
import type { Hold } from "./hold";
import type { Menu } from "./menu";
import { INK, Panel } from "./panel";

/** Metres from the eyes to the middle of the fan, as the player faces. */
const fromEyes = new Vector3(0, -0.3, -0.27);
/** The player may move and turn this far, in metres and radians, before the cards come after them. */
const slack = { distance: 0.12, angle: 0.8 };
/** In units: the fan's radius, the most from one card to the next, and the most that all take up. */
const fan = { radius: 9, step: 0.62, width: 6.5 };
/** Metres from the fan's middle within which a card that is let go joins it. */
const catchRadius = 0.11;
/** More for one that came from it: showing a card takes a clear move away. */
const keepRadius = 0.2;

const up = new Vector3(0, 1, 0);
const lean = new Quaternion().setFromEuler(new Euler(0.8, 0, 0));
const standing = new Quaternion().setFromEuler(new Euler(-Math.PI / 2, 0, 0));
const point = new Vector3();
const turn = new Quaternion();
const pose = identity();

interface Parts extends Context {
  readonly menu: Menu;
}

/** The player's own cards, fanned before their chest, and the button for the menu. Others see them at the seat. */
export class Cards {
  readonly button = new Panel(200, 90);
  /** Says, over a card that has left the fan, how it would land. */
  readonly preview = new Panel(620, 80);

  private ids: string[] = [];
  /** Where the head was when the fan was last put in front of it. */
  private readonly anchor = { position: new Vector3(), yaw: 0.5 };
  private following = false;
  private lost = true;
  private stale = true;
  private disposed = false;
  private readonly rigWas = new Matrix4();
  /** The middle of the fan, in the world. Its +Y faces the player. */
  private readonly centre = new Vector3();
  private readonly facing = new Quaternion();

  constructor(private readonly headset: Parts) {
    this.button.begin();
    this.button.button({ label: t("Menu"), run: () => headset.menu.toggle() }, [8, 8, 184, 74]);
    this.button.visible = true;
    this.refresh();
  }

  /** Takes up cards that have come or gone. */
  refresh(): void {
    const { replica, client, motion, grips } = this.headset.table;
    const held = (id: string) =>
      grips.active.some(({ target }) => target === id) || replica.entities.get(id)?.heldBy !== undefined;
    const before = this.ids;
    if (this.disposed) return;
    this.ids = cardsOf(replica, client.me?.seat).flatMap(({ id }) => (held(id) ? [] : id));
    for (const id of before) if (!this.ids.includes(id) && !held(id)) motion.glideBack(id);
    this.stale = true;
  }

  /** Puts the fan in front of the player at once. */
  recall(): void {
    this.lost = true;
  }

  step(): void {
    const { rig, time } = this.headset;
    const { anchor } = this;
    const { position, rotation } = rig.head;
    const gap = 2 * Math.atan2(rotation.y, rotation.w) - anchor.yaw;
    const angle = Math.atan2(Math.sin(gap), Math.cos(gap));
    point.subVectors(position, anchor.position);
    const distance = Math.sqrt(point.x * point.x + point.y * point.y + point.z * point.z);
    const away = Math.max(distance / slack.distance, Math.abs(angle) / slack.angle);
    this.following = this.lost || away > (this.following ? 0.05 : 1);
    if (this.following) {
      const ease = this.lost ? 1 : 1 - Math.exp(-time.seconds / 0.25);
      anchor.position.x += point.x * ease;
      anchor.position.y += point.y * ease;
      anchor.position.z += point.z * ease;
      anchor.yaw += angle * ease;
    }
    if (this.following || this.stale || !this.rigWas.equals(rig.matrix)) this.lay();
    this.lost = false;
    this.foretell();
  }

  /** Takes a card that is let go at the fan into the hand. It gives nothing for anything else. */
  catch(hold: Hold, hand: HandState): Promise<unknown> | undefined {
    const { table } = this.headset;
    const { grip } = hold;
    const card = table.replica.entities.get(grip.target);
    const zone = this.zone();
    if (!card || !zone || table.catalog.get(card.prefab)?.kind !== "card") return undefined;
    const x = this.alongFan(hold, hand, card.hand !== undefined);
    if (x === undefined) return undefined;

    const order = moved(this.ids, card.id, Math.round(x / this.spacing() + this.ids.length / 2));
    // It is let go in the seat's hand zone, so that its face is never shown to the table.
    return grip.release(zone, { land: false }).then(async (result) => {
      if (result?.ok && card.hand) await table.client.send({ type: "arrange", ids: order });
    });
  }

  dispose(): void {
    this.disposed = true;
    for (const id of this.ids) this.headset.table.motion.glideBack(id);
    this.button.dispose();
    this.preview.dispose();
  }

  /** How far from the fan's middle a hand holds a card, if it is at the fan. */
  private alongFan({ taking }: Hold, hand: HandState, cameFromIt: boolean): number | undefined {
    const at = taking.near ? point.copy(hand.tip) : hand.ray.closestPointToPoint(this.centre, point);
    const radius = (cameFromIt ? keepRadius : catchRadius) * this.headset.rig.scale.x;
    if (!taking.near && !cameFromIt && at.distanceTo(hand.ray.origin) < radius) return undefined;
    const { x, y, z } = at.sub(this.centre).applyQuaternion(turn.copy(this.facing).invert());
    const beyond = Math.max(0, Math.abs(x) - (this.spacing() * this.ids.length) / 2);
    return Math.hypot(beyond, y, z) > (taking.near ? radius : radius / 2) ? undefined : x;
  }

  private foretell(): void {
    const { hands, rig, table } = this.headset;
    const { preview } = this;
    const shown = preview.visible;
    preview.visible = false;
    for (let n = 0; n < hands.length && !preview.visible; n++) {
      const { hold, tracker } = hands[n];
      if (!hold || !table.replica.entities.get(hold.grip.target)?.hand) continue;
      if (this.alongFan(hold, hands[n], true) !== undefined) continue;
      const { position, rotation } = hold.grip.pose;
      // A card that is held on its edge may fall either way.
      const faceDown = point.copy(up).applyQuaternion(turn.fromArray(rotation)).y < -LEAST_UPWARD;
      const text = faceDown ? t("Play face down") : t("Play face up, for all to see");
      if (preview.words[0] !== text) {
        preview.begin();
        preview.write(text, [10, 0, 600, 80], faceDown ? INK.ivory : INK.brass, "center");
      }
      if (!shown) tracker.pulse(0.3, 20);
      preview.visible = true;
      rig.worldToLocal(preview.position.fromArray(position)).y += 0.1;
      preview.quaternion.copy(rig.head.rotation);
    }
  }

  private spacing(): number {
    return Math.min(fan.step, fan.width / Math.max(1, this.ids.length));
  }

  private lay(): void {
    const { rig, table } = this.headset;
    const { anchor, centre, facing, ids, button } = this;
    this.stale = false;
    this.rigWas.copy(rig.matrix);
    facing.setFromAxisAngle(up, anchor.yaw);
    // Cards grow with the world, so in a large one they keep their distance.
    centre.copy(fromEyes).multiplyScalar(Math.max(1, rig.zoom)).applyQuaternion(facing).add(anchor.position);
    centre.applyMatrix4(rig.matrix);
    centre.y = Math.max(centre.y, 1);
    button.position.copy(fromEyes).add(point.set(ids.length > 0 ? -0.29 : -0.2, -0.05, 0.05));
    button.position.applyQuaternion(facing).add(anchor.position);
    button.quaternion.multiplyQuaternions(facing.multiply(lean), standing);
    facing.premultiply(rig.quaternion);

    const spacing = this.spacing();
    for (let n = 0; n < ids.length; n++) {
      const angle = ((n - (ids.length - 1) / 2) * spacing) / fan.radius;
      point.x = fan.radius * Math.sin(angle);
      point.y = n * Math.min(0.025, 0.4 / ids.length);
      point.z = fan.radius * (1 - Math.cos(angle));
      point.applyQuaternion(facing).add(centre).toArray(pose.position);
      turn.setFromAxisAngle(up, -angle).premultiply(facing).toArray(pose.rotation);
      table.motion.override(ids[n], pose);
    }
  }

  /** The middle of the seat's hand zone: the scene's own, or the one before the seat's head. */
  private zone(): Pose | undefined {
    const { replica, client } = this.headset.table;
    const seat = replica.settings.seats.find(({ seat }) => seat === client.me?.seat);
    if (!seat) return undefined;
    const own = [...replica.zones.values()].find(
      ({ kind, seats }) => kind === "hand" && seats[0] === seat.seat,
    );
    const [x, , z] = rotate([0, 0, 0], seat.rotation, [0, 0, -3]);
    const position: Vec3 = own?.position ?? [seat.position[0] + x, 1.2, seat.position[2] + z];
    return { position, rotation: seat.rotation };
  }
}
