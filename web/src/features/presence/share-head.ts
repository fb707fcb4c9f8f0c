import { effect } from "@preact/signals";
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { copyPose, identity, type Pose } from "../../net";
import type { Table } from "../../table/table";

/** Radians. A head turns in steps of this, so that a wandering pointer costs few poses. */
const step = 0.05;

function stepped(angle: number, most: number): number {
  return Math.round(MathUtils.clamp(angle, -most, most) / step) * step;
}

/** Turns the head of a player at a screen towards what they point at. It sends nothing while they are idle. */
export function shareHead(table: Table): void {
  const { client, replica, pointer, stage } = table;
  const { xr } = stage.renderer;
  /** Where the host last put the avatar, in its parent's space. */
  let placed: { key: string; pose: Pose } | undefined;

  const send = (point: Vector3 | undefined) => {
    const avatar = replica.entities.get(client.me?.avatar ?? "");
    const seat = replica.settings.seats.find(({ seat }) => seat === client.me?.seat);
    if (!avatar || !seat || !placed || xr.isPresenting) return;
    const { position, rotation } = avatar.parent === undefined ? seat : placed.pose;
    const facing = new Quaternion(...rotation);
    // What an avatar carries would swing with its head.
    if (point && avatar.parent === undefined && replica.children(avatar.id).next().done) {
      const { x, y, z } = point
        .clone()
        .sub(new Vector3(...position))
        .applyQuaternion(facing.clone().invert());
      const pitch = stepped(0.6 * Math.atan2(y, Math.hypot(x, z)), 0.5);
      facing.multiply(
        new Quaternion().setFromEuler(new Euler(pitch, stepped(Math.atan2(-x, -z), 1), 0, "YXZ")),
      );
    }
    client.streams.head({ position, rotation: facing.toArray() });
  };
  const notePlacing = () => {
    const avatar = replica.entities.get(client.me?.avatar ?? "");
    const key = `${avatar?.id} ${avatar?.stream}`;
    if (!avatar || placed?.key === key) return;
    placed = { key, pose: copyPose(identity(), avatar.local) };
    send(undefined);
  };
  replica.on("updated", notePlacing);
  notePlacing();
  xr.addEventListener("sessionend", () => send(undefined));
  const stop = effect(() => {
    const point = pointer.aim.value?.point;
    if (point) send(point);
  });
  table.closed.addEventListener("abort", stop);
}
