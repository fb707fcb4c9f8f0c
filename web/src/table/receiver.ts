import type { Ray, Vector3 } from "three";
import { PLAY_HEIGHT, type Vec3 } from "../net";
import type { Sight } from "../predict/gate";
import { isMarker } from "../predict/grab";
import { latticeSnap } from "../predict/lattice";
import { predictReparent } from "../predict/reparent";
import { nearestSnap } from "../predict/snap";
import type { Solid } from "../predict/solid";
import type { Prefab } from "../scene/looks";
import { type Hit, pick } from "../scene/pick";
import type { Piece } from "../scene/pieces";
import type { World } from "../scene/world";

/** The snap point near a place on a surface, as the host finds it for a card that is played there. */
export function snapNear({ pieces, replica }: World, position: Vec3, card?: Solid): Vec3 | undefined {
  const others = [...pieces.all.values()];
  const point = nearestSnap(replica, others, { position, top: position[1] + PLAY_HEIGHT });
  const cell = point || !card ? undefined : latticeSnap(replica, others, card, position);
  return cell ? [cell[0], position[1], cell[2]] : point;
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

/** The middle of the figure that a ray meets, by its body or by a marker on it, if what is carried would attach to it. */
export function bearerAt(
  sight: Sight,
  carried: Piece | undefined,
  others: Piece[],
  ray: Ray,
): Vector3 | undefined {
  if (carried?.entity.metadata?.attachesOnDrop !== true) return undefined;
  const hit = pick(others, ray);
  if (!hit) return undefined;
  const { entity } = hit.piece;
  const figure = isMarker(entity) ? others.find((other) => other.entity.id === entity.parent) : hit.piece;
  const takes = figure?.prefab?.upright && !predictReparent(sight, carried.entity, figure.entity);
  return takes ? hit.point.fromArray(figure.world.position) : undefined;
}
