import { Vector3 } from "three";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { Carry } from "../../table/carry";
import { drag } from "../../table/drag";
import type { Table } from "../../table/table";

const turnStep = Math.PI / 12;

function turn(table: Table, entity: Entity, radians: number): void {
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

/** Moving and turning pieces with the pointer. */
export function dragging(table: Table): void {
  table.pointer.onPress((aim) => drag(table, aim));
  table.actions.hints.push(
    { group: "Pieces", name: "Move, or throw with a flick", keys: ["Drag"] },
    { group: "Pieces", name: "Move one part of an assembly", keys: ["Alt+Drag"] },
  );
  const applies = () => mayChange(table.sight);
  const shared = { menu: undefined, repeats: true, applies };
  // Tiles that are laid end to end are only ever turned by quarters.
  const isTile = ({ prefab }: Entity) => table.catalog.get(prefab)?.single === true;
  const stepOf = (entity: Entity) => (isTile(entity) ? Math.PI / 2 : turnStep);
  table.actions.addForPiece(
    {
      ...shared,
      name: "Turn left",
      keys: ["Q"],
      icon: "turnLeft",
      run: (entity) => turn(table, entity, stepOf(entity)),
    },
    {
      ...shared,
      name: "Turn right",
      keys: ["E"],
      icon: "turnRight",
      run: (entity) => turn(table, entity, -stepOf(entity)),
    },
    {
      name: "Turn a quarter",
      icon: "turnRight",
      order: 5,
      needs: "grab",
      applies: (entity) => applies() && isTile(entity),
      run: (entity) => turn(table, entity, -Math.PI / 2),
    },
  );
  table.actions.add({
    name: "Put it back, or cancel",
    group: "Pieces",
    keys: ["Escape"],
    applies: () => table.pointer.busy || table.pointer.tool.peek() !== undefined,
    run: () => {
      table.pointer.cancel();
      table.pointer.tool.value = undefined;
    },
  });
}
