import { effect } from "@preact/signals";
import { Box3, MathUtils, Quaternion, Vector3 } from "three";
import { t } from "../../language";
import { type Entity, sameVec, type Transform, type Vec3 } from "../../net";
import { ancestors, isAvatar, mayChange } from "../../predict/gate";
import { sizeOf } from "../../scene/looks";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";

const seatIcon = { outline: "M7 3v18M7 14h10v7M7 11h9" };
const back = new Vector3();
const turn = new Quaternion();

function yawOf({ rotation }: Transform): number {
  back.set(0, 0, 1).applyQuaternion(turn.fromArray(rotation));
  return Math.atan2(back.x, back.z);
}

/** Puts the player's avatar over a seat, at a size that fits it. */
function sit(table: Table, avatar: Entity, seat: Entity): unknown {
  const [width, height] = sizeOf(seat, table.catalog.get(seat.prefab));
  const head = sizeOf(avatar, table.catalog.get(avatar.prefab));
  const fit = (0.9 * width) / head[0];
  const position: Vec3 = [0, height / 4 + (fit * head[1]) / 2, 0];
  return table.send({
    type: "reparent",
    id: avatar.id,
    parent: seat.id,
    local: { position, rotation: [0, 0, 0, 1], scale: [fit, fit, fit] },
  });
}

function stand(table: Table, avatar: Entity): unknown {
  const place = table.replica.settings.seats.find(({ seat }) => seat === table.me.peek().seat);
  const local = { position: place?.position, rotation: place?.rotation, scale: [1, 1, 1] as Vec3 };
  return table.send({ type: "reparent", id: avatar.id, parent: null, local });
}

/** Looks ahead from behind a piece, and keeps the view with it until the returned function is called. */
function rideAlong({ camera, stage, motion, replica, grips }: Table, id: string): () => void {
  const world = motion.world(id);
  if (!world) return () => undefined;
  const at = new Vector3(...world.position);
  let yaw = yawOf(world);
  camera.frame(new Box3().setFromCenterAndSize(at, new Vector3(7, 1, 7)), yaw);
  camera.orbit(0, -80);
  let driving = false;
  // A view that followed what the pointer drags would move the pointer's aim, and so run away.
  const stopWatching = grips.on("changed", () => {
    const seat = replica.entities.get(id);
    const chain = seat ? [seat, ...ancestors(replica, seat)] : [];
    driving = grips.active.some(({ target }) => chain.some((entity) => entity.id === target));
    stage.wake();
  });
  const stopFollowing = stage.onFrame("follow", () => {
    const x = world.position[0] - at.x;
    const z = world.position[2] - at.z;
    const turned = MathUtils.euclideanModulo(yawOf(world) - yaw + Math.PI, 2 * Math.PI) - Math.PI;
    if (driving || Math.abs(x) + Math.abs(z) + Math.abs(turned) < 1e-4) return false;
    camera.shift(x, z, turned);
    at.fromArray(world.position);
    yaw += turned;
    return true;
  });
  return () => {
    stopWatching();
    stopFollowing();
  };
}

/** Sitting in a seat, which carries the player's avatar and view (rule H10). */
export function riding(table: Table): void {
  const { replica, actions } = table;
  const avatar = () => replica.entities.get(table.client.me?.avatar ?? "");
  const carrier = table.watch(() => avatar()?.parent);
  // A seat that is deleted leaves its rider small, wherever it was.
  const seated = table.watch(() => {
    const rider = avatar();
    return rider !== undefined && (rider.parent !== undefined || !sameVec(rider.local.scale, [1, 1, 1]));
  });
  const standUp = () => {
    const rider = avatar();
    return rider && stand(table, rider);
  };
  actions.addForPiece({
    name: t("Sit here"),
    icon: seatIcon,
    order: 5,
    applies: ({ id, prefab }) =>
      prefab === "chair" && mayChange(table.sight) && !!avatar() && ![...replica.children(id)].some(isAvatar),
    run: (seat) => {
      const rider = avatar();
      return rider && sit(table, rider, seat);
    },
  });
  actions.addForPiece({
    name: t("Stand up"),
    icon: seatIcon,
    order: 5,
    applies: ({ id }) => id === carrier.peek(),
    run: standUp,
  });
  actions.add({
    name: t("Leave the seat"),
    label: () => t("Stand up"),
    group: t("Pieces"),
    menu: "headset",
    order: 5,
    applies: () => carrier.peek() !== undefined,
    run: standUp,
  });
  table.slots.add(
    "tools",
    () =>
      seated.value ? (
        <button type="button" class="button primary" onClick={standUp}>
          <Icon shape={seatIcon} />
          <span class="roomy">{t("Stand up")}</span>
        </button>
      ) : null,
    90,
  );

  let rode = false;
  const stop = effect(() => {
    const id = carrier.value;
    if (id === undefined && rode) actions.forKey("Space", {})?.run({});
    rode = id !== undefined;
    return id === undefined ? undefined : rideAlong(table, id);
  });
  table.closed.addEventListener("abort", stop);
}
