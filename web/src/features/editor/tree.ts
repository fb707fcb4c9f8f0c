import { locale, t } from "../../language";
import type { Entity, Replica } from "../../net";
import { ancestors, descendants, isAvatar, type Sight } from "../../predict/gate";
import { predictReparent } from "../../predict/reparent";

/** A line of the hierarchy. */
export interface Row {
  id: string;
  depth: number;
  /** Its place among its siblings, from 1, and how many they are. */
  place: number;
  siblings: number;
  children: number;
  expanded: boolean;
  /** False for an ancestor that a search shows only to lead to a match. */
  matches: boolean;
}

/** Cards in hands are left out, and avatars that have nothing to do with a piece. */
function isListed(replica: Replica, entity: Entity): boolean {
  if (isAvatar(entity)) return entity.parent !== undefined || !replica.children(entity.id).next().done;
  return !entity.hand;
}

const { compare } = new Intl.Collator(locale, { numeric: true });

/** The listed entities by name, with scenery last. Starting from an earlier order makes that all but linear. */
export function listed(
  replica: Replica,
  nameOf: (entity: Entity) => string,
  earlier: readonly Entity[] = [],
): Entity[] {
  const kept = earlier.flatMap(({ id }) => replica.entities.get(id) ?? []);
  return [...new Set([...kept, ...replica.entities.values()])]
    .filter((entity) => isListed(replica, entity))
    .sort((a, b) => Number(a.scenery ?? 0) - Number(b.scenery ?? 0) || compare(nameOf(a), nameOf(b)));
}

/** The lines of the hierarchy, in time that is linear in `all`. A search opens whatever leads to a match. */
export function rowsOf(
  all: readonly Entity[],
  collapsed: ReadonlySet<string>,
  search?: (entity: Entity) => boolean,
): Row[] {
  const matches = search && new Set(all.filter(search).map(({ id }) => id));
  const shown = matches && new Set(matches);
  const parents = shown && new Map(all.map(({ id, parent }) => [id, parent]));
  for (const id of shown ?? []) shown?.add(parents?.get(id) ?? id);
  const families = new Map<string | undefined, Entity[]>();
  for (const entity of all) {
    if (shown && !shown.has(entity.id)) continue;
    const family = families.get(entity.parent);
    if (family) family.push(entity);
    else families.set(entity.parent, [entity]);
  }
  const rows: Row[] = [];
  const add = (family: Entity[], depth: number) => {
    for (const [index, entity] of family.entries()) {
      const { id } = entity;
      const below = families.get(id) ?? [];
      const expanded = search !== undefined || !collapsed.has(id);
      const place = { place: index + 1, siblings: family.length };
      rows.push({
        id,
        depth,
        ...place,
        children: below.length,
        expanded,
        matches: matches?.has(id) ?? true,
      });
      if (expanded) add(below, depth + 1);
    }
  };
  add(families.get(undefined) ?? [], 0);
  return rows;
}

export const rootOf = (replica: Replica, entity: Entity) => ancestors(replica, entity).at(-1) ?? entity;

/** Rule B4: a joint cannot end up inside one assembly. */
function isJointedTo(replica: Replica, entity: Entity, parent: Entity): boolean {
  const root = rootOf(replica, parent);
  if (replica.joints.size === 0 || root === rootOf(replica, entity)) return false;
  const moved = new Set([entity, ...descendants(replica, entity)].map(({ id }) => id));
  return [...replica.joints.values()].some(({ a, b }) => {
    const other = replica.entities.get(moved.has(a) ? b : moved.has(b) ? a : "");
    return other !== undefined && rootOf(replica, other) === root;
  });
}

const sentences: Record<string, string> = {
  cycle: t("A piece cannot go under itself or one of its own parts."),
  "too-deep": t("That would nest pieces more than 8 deep."),
  scenery: t("Scenery cannot be moved or given parts."),
  held: t("Another player has hold of it."),
};

/** Why these pieces cannot go under a parent, or with none to the top level, if they cannot. */
export function whyNotUnder(
  sight: Sight,
  entities: readonly Entity[],
  parent: Entity | undefined,
): string | undefined {
  for (const entity of entities) {
    const reason = predictReparent(sight, entity, parent);
    if (reason) return sentences[reason] ?? t("You may not move that.");
    if (parent && isJointedTo(sight.replica, entity, parent))
      return t("A joint already connects them. Remove it first.");
  }
  return undefined;
}
