import type { Entity } from "../net";
import { ancestors, check, isAvatar, type Sight } from "../predict/gate";
import { weldRoot } from "../predict/grab";
import { topmost } from "./remove";

/** The parts that a player could pull off a piece, parents first. A rider is none, nor is what they carry. */
export function looseParts(sight: Sight, entity: Entity): Entity[] {
  return [...sight.replica.children(entity.id)]
    .filter((part) => !isAvatar(part) && !part.scenery)
    .flatMap((part) => [
      ...(weldRoot(sight, part) && !part.locked ? [] : [part]),
      ...looseParts(sight, part),
    ]);
}

/** What to lock so that nothing of these pieces moves. Parts come first, since a lock bars changes below it. */
export function toLock(sight: Sight, entities: readonly Entity[]): Entity[] {
  const mayLock = (part: Entity) => !part.locked && !check(sight, part, { structure: true });
  return topmost(sight.replica, entities).flatMap((top) => [
    ...looseParts(sight, top).filter(mayLock).reverse(),
    top,
  ]);
}

/** What to unlock so that these pieces move again, from the top down: a part goes with its locked parent. */
export function toUnlock(sight: Sight, entities: readonly Entity[]): Entity[] {
  const tops = entities.map(
    (entity) =>
      ancestors(sight.replica, entity).findLast(({ locked, scenery }) => locked && !scenery) ?? entity,
  );
  return topmost(sight.replica, [...new Set(tops)]).flatMap((top) => [
    top,
    ...looseParts(sight, top).filter(({ locked }) => locked),
  ]);
}
