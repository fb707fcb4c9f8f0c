import type { Transform } from "../../net";
import { seatColor } from "../../scene/seats";
import { Tag } from "../../scene/tag";
import type { Table } from "../../table/table";

interface Shown {
  key: string;
  tag: Tag;
  world: Transform;
}

/** Draws the other players' pointers, each with its name and in the colour of its seat. */
export function pointers({ stage, replica, motion, client }: Table): void {
  let shown: Shown[] = [];
  const update = () => {
    const before = shown;
    shown = [];
    for (const marker of replica.markers.values()) {
      const player = replica.players.get(marker.player);
      const world = motion.markerWorld(marker.id);
      if (marker.kind !== "pointer" || !player || !world || player.id === client.playerId) continue;
      const key = [player.id, player.seat, player.name].join();
      const tag =
        before.find((old) => old.key === key)?.tag ?? new Tag(player.name, seatColor(player.seat), true);
      shown.push({ key, tag, world });
      stage.scene.add(tag);
    }
    const gone = before.filter((old) => !shown.some(({ tag }) => tag === old.tag));
    for (const { tag } of gone) tag.free();
    if (gone.length > 0 || shown.length !== before.length) stage.invalidate();
  };
  replica.on("updated", update);
  update();
  stage.onFrame("follow", () => {
    for (let i = 0; i < shown.length; i++) {
      shown[i].tag.position.fromArray(shown[i].world.position);
      shown[i].tag.fit(stage);
    }
    return false;
  });
}
