import type { Vector3 } from "three";
import { PLAY_HEIGHT, type Vec3 } from "../net";
import { nearestSnap } from "../predict/snap";
import type { Prefab } from "../scene/looks";
import type { Hit } from "../scene/pick";
import type { World } from "../scene/world";

/** The snap point near a place on a surface, as the host finds it for a card that is played there. */
export function snapNear({ pieces, replica }: World, position: Vec3): Vec3 | undefined {
  return nearestSnap(replica, pieces.all.values(), { position, top: position[1] + PLAY_HEIGHT });
}

/** The middle of the bag, deck or stack that is hit, if a piece of this kind is meant to go into it. */
export function receiverAt(hit: Hit | undefined, kind: Prefab["kind"]): Vector3 | undefined {
  const onto = hit?.piece.prefab?.kind;
  const receives =
    onto === "bag" ||
    (onto === "deck" && (kind === "card" || kind === "deck")) ||
    (onto === "chip" && kind === "chip");
  return receives ? hit?.point.clone().fromArray(hit.piece.world.position) : undefined;
}
