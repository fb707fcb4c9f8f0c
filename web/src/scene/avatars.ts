import { type Mesh, Vector3 } from "three";
import type { Transform } from "../net";
import { isAvatar } from "../predict/gate";
import type { Table } from "../table";
import { tableSize } from "./furniture";
import { meshOf } from "./looks";
import { seatColor } from "./seats";
import { Tag } from "./tag";

interface Shown {
  key: string;
  head: Mesh;
  size: Vector3;
  tag: Tag;
  world: Transform;
}

const eye = new Vector3();
const sight = new Vector3();

/** Whether a ball is too near the eye, or hides any of a table with these half edges. */
export function blocksView(
  from: Vector3,
  centre: Vector3,
  radius: number,
  halfX: number,
  halfZ: number,
): boolean {
  const distance = sight.subVectors(centre, from).length();
  if (distance < 4 * radius) return true;
  if (sight.y >= 0) return false;
  const scale = Math.max(1, from.y / -sight.y);
  const margin = radius * scale;
  return (
    Math.abs(from.x + sight.x * scale) < halfX + margin && Math.abs(from.z + sight.z * scale) < halfZ + margin
  );
}

/** Draws the other players' heads and names. One that would be in the way is left out. */
export function avatars({ stage, replica, motion, client, pieces, catalog }: Table): void {
  let shown: Shown[] = [];
  let edges = tableSize(replica.settings);
  pieces.exclude(isAvatar);
  const update = () => {
    const before = shown;
    shown = [];
    edges = tableSize(replica.settings);
    for (const { id, name, seat, avatar, connected } of replica.players.values()) {
      const world = motion.world(avatar ?? "");
      const prefab = catalog.get("avatar");
      if (!world || !prefab || !connected || id === client.playerId) continue;
      const key = [id, seat, name].join();
      const kept = before.find((old) => old.key === key);
      const head = kept?.head ?? meshOf({ color: seatColor(seat) }, prefab);
      const tag = kept?.tag ?? new Tag(name, seatColor(seat));
      head.castShadow = false;
      shown.push({ key, head, tag, world, size: kept?.size ?? head.scale.clone() });
      stage.scene.add(head, tag);
    }
    const gone = before.filter((old) => !shown.some(({ key }) => key === old.key));
    for (const { head, tag } of gone) {
      head.removeFromParent();
      tag.free();
    }
    if (gone.length > 0 || shown.length !== before.length) stage.invalidate();
  };
  replica.on("updated", update);
  update();
  stage.onFrame("follow", () => {
    eye.setFromMatrixPosition(stage.camera.matrixWorld);
    for (let i = 0; i < shown.length; i++) {
      const { head, tag, world, size } = shown[i];
      head.position.fromArray(world.position);
      head.quaternion.fromArray(world.rotation);
      head.scale.fromArray(world.scale).multiply(size);
      const radius = head.scale.y / 2;
      head.visible = !blocksView(eye, head.position, radius, edges[0] / 2, edges[1] / 2);
      tag.visible = head.visible;
      tag.position.copy(head.position).y += radius + 0.3;
      tag.fit(stage);
    }
    return false;
  });
}
