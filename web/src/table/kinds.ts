import type { Entity } from "../net";
import { mayChange } from "../predict/gate";
import type { Prefab } from "../scene/looks";
import type { Table } from "./table";

export type Test = (entity: Entity) => boolean;

/** Whether a piece is of one of these kinds, and this player may play at all. */
export function playable(table: Table, ...kinds: Prefab["kind"][]): Test {
  return ({ prefab }) => mayChange(table.sight) && kinds.includes(table.catalog.get(prefab)?.kind);
}

/** The same, for a deck, a bag or a stack that has at least `least` in it. */
export function stocked(table: Table, least: number, ...kinds: Prefab["kind"][]): Test {
  const isKind = playable(table, ...kinds);
  return (entity) => isKind(entity) && (entity.count ?? 0) >= least;
}

export const digits = [..."123456789"];

/** The host tells nothing of a face that this player may not see. */
export function showsFace({ face, text, image, label, model, prefab }: Entity): boolean {
  return Boolean(face || text || image || model?.texture || (prefab !== "deck" && label));
}
