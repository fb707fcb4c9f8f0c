import { Vector3 } from "three";
import type { Entity } from "../net";
import { Carry } from "./carry";
import { isPlainCard } from "./kinds";
import type { Table } from "./table";

/** The radians by which a piece turns if it has no natural step. */
export const fineStep = Math.PI / 12;

/** The radians between the ways in which a card or a tile is meant to lie. */
export function naturalStep({ catalog }: Table, { prefab }: Entity): number | undefined {
  const { kind, sides = 4 } = catalog.get(prefab) ?? {};
  return kind === "card" || kind === "deck" || prefab === "tile" ? (2 * Math.PI) / sides : undefined;
}

/** Turns what is carried, or else a piece or the selection where it lies, anticlockwise from above. */
export function turn(table: Table, entity: Entity, radians: number): void {
  const carries = table.pointer.carries.peek();
  for (const carry of carries) carry.turn(radians);
  if (carries.length > 0) return;
  table.grips.together(() => {
    for (const each of table.selection.or(entity)) {
      const grip = table.grips.grab(each, false);
      if (!grip) continue;
      const carry = new Carry(table, grip, new Vector3().fromArray(grip.pose.position));
      carry.turn(radians);
      void carry.drop(Number.POSITIVE_INFINITY);
    }
  });
}

/** Turns a piece by its natural step, as two fingers do. That taps or untaps a card, if it goes the same way. */
export function twist(table: Table, id: string, clockwise: boolean): void {
  const entity = table.replica.entities.get(id);
  if (!entity) return;
  if (isPlainCard(table, entity) && clockwise !== (entity.tapped === true))
    void table.send({ type: "tap", ids: [id], on: clockwise });
  else turn(table, entity, (naturalStep(table, entity) ?? fineStep) * (clockwise ? -1 : 1));
}
