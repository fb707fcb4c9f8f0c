import { Vector3 } from "three";
import type { Entity } from "../net";
import { mayChange } from "../predict/gate";
import { predictGrab } from "../predict/grab";
import type { Table } from "../table";
import { Carry } from "./carry";
import type { Aim, Gesture } from "./pointer";

const turnStep = Math.PI / 12;

/** Takes a piece with the pointer. Nothing comes of it if another grip has the piece already. */
export function takeWithPointer(
  table: Table,
  picked: Entity,
  point: Vector3,
  escalate: boolean,
): Carry | undefined {
  const grip = table.grips.grab(picked, escalate);
  return grip && table.pointer.hold(new Carry(table, grip, point));
}

/** Carries the piece that is pressed, or the assembly that it is part of. */
export function drag(table: Table, { hit, altKey }: Aim): Gesture | undefined {
  if (!hit || hit.piece.entity.scenery) return undefined;
  const take = () => takeWithPointer(table, hit.piece.entity, hit.point, !altKey);
  // A click on a locked board is no attempt to move it, so the host is asked only once a drag begins.
  let asked = predictGrab(table.sight, hit.piece.entity, !altKey).refusal === undefined;
  let carry = asked ? take() : undefined;
  return {
    move(aim) {
      if (!asked) carry = take();
      asked = true;
      carry?.aim(aim.ray, aim.timeStamp);
    },
    end: (aim) => carry && table.pointer.drop(aim, [carry]),
    cancel: () => carry?.cancel(),
  };
}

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
  table.actions.addForPiece(
    {
      ...shared,
      name: "Turn left",
      keys: ["Q"],
      icon: "turnLeft",
      run: (entity) => turn(table, entity, turnStep),
    },
    {
      ...shared,
      name: "Turn right",
      keys: ["E"],
      icon: "turnRight",
      run: (entity) => turn(table, entity, -turnStep),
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
