import { type Entity, MAX_ANCESTORS, type Reason, type Replica } from "../net";
import { ancestors, check, mayChange, type Sight } from "./gate";

/** How many levels lie below an entity. */
function height(replica: Replica, entity: Entity): number {
  let levels = 0;
  for (const child of replica.children(entity.id)) levels = Math.max(levels, 1 + height(replica, child));
  return levels;
}

/** A player can always get out of a vehicle, and an owner can take what an avatar carries (rule H10). */
function predictDetach(sight: Sight, entity: Entity): Reason | undefined {
  if (entity.id === sight.actor.avatar && mayChange(sight)) return undefined;
  return check(sight, entity, { structure: true, moves: true, ignoresCarrier: sight.actor.role === "owner" });
}

/** Why `entity` could not go under `parent`, or under the root, if it could not (rules A4, H2 and H3). */
export function predictReparent(
  sight: Sight,
  entity: Entity,
  parent: Entity | undefined,
): Reason | undefined {
  if (!parent) return predictDetach(sight, entity);
  if (mayChange(sight) && parent.scenery) return "scenery";
  const refusal =
    check(sight, entity, { structure: true, moves: true }) ?? check(sight, parent, { structure: true });
  if (refusal) return refusal;
  const above = [parent, ...ancestors(sight.replica, parent)];
  if (above.some(({ id }) => id === entity.id)) return "cycle";
  return above.length + height(sight.replica, entity) > MAX_ANCESTORS ? "too-deep" : undefined;
}
