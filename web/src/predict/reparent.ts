import type { Entity, Reason, Replica } from "../net";
import { ancestors, check, type Sight } from "./gate";

/** Rule H3. */
export const mostAncestors = 8;

/** How many levels lie below an entity. */
function height(replica: Replica, entity: Entity): number {
  let levels = 0;
  for (const child of replica.children(entity.id)) levels = Math.max(levels, 1 + height(replica, child));
  return levels;
}

/** Why `entity` could not go under `parent`, or under the root, if it could not (rules A4, H2 and H3). */
export function predictReparent(
  sight: Sight,
  entity: Entity,
  parent: Entity | undefined,
): Reason | undefined {
  const refusal = check(sight, entity, { structure: true, moves: true });
  if (refusal || !parent) return refusal;
  const above = [parent, ...ancestors(sight.replica, parent)];
  if (above.some(({ id }) => id === entity.id)) return "cycle";
  if (above.length + height(sight.replica, entity) > mostAncestors) return "too-deep";
  return check(sight, parent, { structure: true });
}
