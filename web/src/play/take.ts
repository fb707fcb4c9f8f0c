// Taking things out of decks, bags and stacks.
import { effect } from "@preact/signals";
import { Vector3 } from "three";
import type { Carry } from "../input/carry";
import { drag, takeWithPointer } from "../input/drag";
import { afterLongPress } from "../input/long-press";
import type { Aim, Gesture, Tool } from "../input/pointer";
import type { Entity } from "../net";
import type { Table } from "../table";
import { stocked } from "./kinds";

/** Has the host lift something out, and carries it. */
async function takeOut(table: Table, id: string, which: { count?: number; pick?: number } = {}) {
  const result = await table.send({ type: "take", id, grab: true, ...which });
  const taken = result.ok ? table.replica.entities.get(result.id) : undefined;
  const carry = taken && takeWithPointer(table, taken, new Vector3(...taken.local.position), false);
  // Landing where it came out puts it back in.
  if (carry) carry.landsOnCancel = true;
  return carry;
}

/** Lets a carried piece follow the pointer with no button down, until a press puts it down. */
function carryUntilPress({ pointer }: Table, carry: Carry | undefined, what: string): void {
  if (!carry) return;
  const tool: Tool = {
    prompt: `Choose where to put ${what}`,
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
  carryUntilPress(table, carry, (which.count ?? 1) > 1 ? "them" : "it");
}

function dragOff(table: Table, source: Entity, press: Aim): Gesture {
  const { pointer } = table;
  let whole: Gesture | undefined;
  let taking: Promise<Carry | undefined> | undefined;
  const stopWaiting = afterLongPress(() => {
    if (source.locked) return;
    whole = drag(table, press);
    for (const carry of pointer.carries.peek()) carry.turn(0);
  });
  // The hand goes on, and may let go, while the host is still asked.
  const withTaken = (work: (carry: Carry) => void) => void taking?.then((carry) => carry && work(carry));
  return {
    move(aim) {
      stopWaiting();
      if (whole) return whole.move?.(aim);
      taking ??= takeOut(table, source.id);
      withTaken((carry) => carry.aim(aim.ray, aim.timeStamp));
    },
    end(aim) {
      stopWaiting();
      whole?.end?.(aim);
      withTaken((carry) => pointer.drop(aim, [carry]));
    },
    cancel() {
      stopWaiting();
      whole?.cancel?.();
      withTaken((carry) => carry.cancel());
    },
  };
}

/** A drag takes the top card, the next item or one chip. After a long press or with Shift it takes the whole. */
export function taking(table: Table): void {
  const gives = [stocked(table, 1, "deck", "bag"), stocked(table, 2, "chip")];
  table.pointer.onPress((aim) => {
    const source = aim.hit?.piece.entity;
    const editing = table.replica.settings.editMode;
    if (!source || aim.shiftKey || editing || !gives.some((test) => test(source))) return undefined;
    return dragOff(table, source, aim);
  });
  table.actions.hints.push(
    { group: "Cards, bags and chips", name: "Take one", keys: ["Drag"] },
    { group: "Cards, bags and chips", name: "Move them all", keys: ["Hold, then drag", "Shift+Drag"] },
  );
}
