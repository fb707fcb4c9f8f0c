import { effect } from "@preact/signals";
import { Vector3 } from "three";
import { t } from "../language";
import type { Entity } from "../net";
import type { Carry } from "./carry";
import { takeWithPointer } from "./drag";
import type { Tool } from "./pointer";
import type { Table } from "./table";

/** Has the host lift something out, and carries it. */
export async function takeOut(table: Table, id: string, which: { count?: number; pick?: number } = {}) {
  const result = await table.send({ type: "take", id, grab: true, ...which });
  const taken = result.ok ? table.replica.entities.get(result.id) : undefined;
  return taken && takeWithPointer(table, taken, new Vector3(...taken.local.position), false);
}

/** Lets a carried piece follow the pointer with no button down, until a press puts it down. */
function carryUntilPress({ pointer }: Table, carry: Carry | undefined, prompt: string): void {
  if (!carry) return;
  const tool: Tool = {
    prompt,
    press: () => ({
      end(aim) {
        carry.aim(aim.ray, aim.timeStamp);
        pointer.drop({ ...aim, timeStamp: Number.POSITIVE_INFINITY });
      },
    }),
  };
  pointer.tool.value = tool;
  carry.turn(0);
  const stop = effect(() => {
    const aim = pointer.aim.value;
    if (pointer.tool.value !== tool) carry.cancel();
    else if (aim) carry.aim(aim.ray, aim.timeStamp);
  });
  // The keyboard's focus would stay with the source, and never get a step away from it.
  const aim = pointer.aim.peek();
  if (aim?.at) pointer.move({ ...aim, at: { point: aim.point } });
  carry.grip.on("ended", () => {
    stop();
    if (pointer.tool.peek() === tool) pointer.tool.value = undefined;
  });
}

/** Picks up so many chips of a stack, or one item of a deck or a bag, for the player to place. */
export async function takeToPlace(
  table: Table,
  source: Entity,
  which: { count?: number; pick?: number } = {},
): Promise<void> {
  if (table.pointer.carries.peek().length > 0) return;
  const all = which.count !== undefined && which.count >= (source.count ?? 1);
  const carry = all
    ? takeWithPointer(table, source, new Vector3(...(table.replica.world(source.id)?.position ?? [])), false)
    : await takeOut(table, source.id, which);
  carryUntilPress(
    table,
    carry,
    (which.count ?? 1) > 1 ? t("Choose where to put them") : t("Choose where to put it"),
  );
}
