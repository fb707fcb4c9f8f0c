import type { Entity, Replica } from "../net";
import { descendants } from "../predict/gate";

export const hoverColor = "#59d8ff";

/** Outlines for an entity and all that is attached to it. */
export function familyOutline(replica: Replica, entity: Entity, color: string): Map<string, string> {
  return new Map([entity, ...descendants(replica, entity)].map(({ id }) => [id, color]));
}
