// The gate and the checks of rules A2 to A5, as far as one viewer can tell. The host has the last word.
import type { Entity, Player, Reason, Replica, Vec3, Zone } from "../net";
import { identity, toLocalPoint } from "../net/transform";
import { isScreenedFrom } from "./screens";

/** Who acts, and what they see. */
export interface Sight {
  replica: Replica;
  actor: Player;
}

/** What an intent does to the entity that it names; rule A4 checks more for each. */
export interface Effects {
  structure?: boolean;
  moves?: boolean;
  /** An avatar among the ancestors need not pass the gate. */
  ignoresCarrier?: boolean;
}

export const isAvatar = (entity: Entity) => entity.prefab === "avatar";

/** Nearest first. */
export function ancestors(replica: Replica, entity: Entity): Entity[] {
  const found: Entity[] = [];
  for (let up = replica.parentOf(entity); up; up = replica.parentOf(up)) found.push(up);
  return found;
}

/** Parents before their children. */
export function descendants(replica: Replica, entity: Entity): Entity[] {
  const found = [...replica.children(entity.id)];
  for (const below of found) for (const child of replica.children(below.id)) found.push(child);
  return found;
}

const box = identity();
const origin = identity();
const local: Vec3 = [0, 0, 0];

function contains(zone: Zone, point: Vec3): boolean {
  box.position = zone.position;
  box.rotation = zone.rotation ?? [0, 0, 0, 1];
  return toLocalPoint(local, box, point).every((x, axis) => Math.abs(x) <= zone.size[axis] / 2);
}

function restricted({ replica, actor }: Sight, entity: Entity): boolean {
  if (entity.hand) return entity.hand !== actor.seat;
  if (isAvatar(entity) || !replica.world(entity.id, origin)) return false;
  for (const zone of replica.zones.values()) {
    if (zone.kind !== "restricted" || (actor.seat && zone.seats?.includes(actor.seat))) continue;
    if (contains(zone, origin.position)) return true;
  }
  return isScreenedFrom(replica, actor.seat, origin.position);
}

/** Whether the actor is an owner in edit mode (rule A5). */
export const editing = ({ replica, actor }: Sight) =>
  replica.settings.editMode === true && actor.role === "owner";

/** Whether the actor may change the table at all (rules A2 and A5). */
export function mayChange({ replica, actor }: Sight): boolean {
  if (actor.blindfolded) return false;
  return actor.role === "owner" || (actor.role === "player" && !replica.settings.editMode);
}

/** Why the actor may not move an entity, if they may not (rule A3). */
export function gate(sight: Sight, entity: Entity): Reason | undefined {
  if (entity.tiled || (entity.hand && restricted(sight, entity))) return "restricted";
  if (editing(sight)) return undefined;
  if (restricted(sight, entity)) return "restricted";
  if (entity.locked) return "locked";
  return entity.ownerLock && entity.owner !== sight.actor.id ? "owned" : undefined;
}

/** The first reason that the gate gives for an ancestor. Scenery is exempt (rule H6). */
export function gateAbove(sight: Sight, entity: Entity, ignoresCarrier = false): Reason | undefined {
  for (const ancestor of ancestors(sight.replica, entity)) {
    const reason =
      ancestor.scenery || (ignoresCarrier && isAvatar(ancestor)) ? undefined : gate(sight, ancestor);
    if (reason) return reason;
  }
  return undefined;
}

/** Why an intent that names this entity would be refused, if it would (rule A4). */
export function check(sight: Sight, entity: Entity, effects: Effects): Reason | undefined {
  if (!mayChange(sight)) return "forbidden";
  if (entity.scenery) return "scenery";
  const reason =
    gate(sight, entity) ?? (effects.structure ? gateAbove(sight, entity, effects.ignoresCarrier) : undefined);
  if (reason) return reason;
  const below = descendants(sight.replica, entity);
  if (effects.moves && !editing(sight) && below.some((member) => restricted(sight, member)))
    return "restricted";
  const family = [entity, ...ancestors(sight.replica, entity), ...below];
  return family.some(({ heldBy }) => heldBy !== undefined && heldBy !== sight.actor.id) ? "held" : undefined;
}
