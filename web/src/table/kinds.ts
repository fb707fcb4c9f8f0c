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
export function showsFace({ face, text, image, label, model, prefab, count }: Entity): boolean {
  return Boolean(
    face || text || image || model?.texture || (count === undefined && prefab !== "deck" && label),
  );
}

/** The pile that holds a deck's discards, if it has one. */
export function discardsOf({ replica }: Table, deck: Entity): Entity | undefined {
  return [...replica.entities.values()].find(({ pile, home }) => pile && home === deck.id);
}

/** How many cards a draw can get from a deck, with the discards that it would take back. */
export function drawable(table: Table, deck: Entity): number {
  return (deck.count ?? 0) + (deck.refills ? (discardsOf(table, deck)?.count ?? 0) : 0);
}

/** Whether a piece is a card of the ordinary kind, and no tile. */
export function isPlainCard({ catalog }: Table, { prefab }: Entity): boolean {
  const { kind, tile, single } = catalog.get(prefab) ?? {};
  return kind === "card" && !tile && !single;
}
