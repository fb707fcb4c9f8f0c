import type { Vector3 } from "three";
import type { Entity } from "../net";
import { predictGrab } from "../predict/grab";
import { Carry } from "./carry";
import type { Aim, Gesture } from "./pointer";
import type { Table } from "./table";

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
