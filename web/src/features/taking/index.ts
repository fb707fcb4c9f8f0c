import { t } from "../../language";
import type { Entity } from "../../net";
import type { Carry } from "../../table/carry";
import { drag } from "../../table/drag";
import { drawable, stocked } from "../../table/kinds";
import { afterLongPress } from "../../table/long-press";
import type { Aim, Gesture } from "../../table/pointer";
import type { Table } from "../../table/table";
import { takeOut } from "../../table/take";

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
  const gives = [
    stocked(table, 1, "deck", "bag"),
    stocked(table, 2, "chip"),
    (deck: Entity) => stocked(table, 0, "deck")(deck) && drawable(table, deck) > 0,
  ];
  table.pointer.onPress((aim) => {
    const source = aim.hit?.piece.entity;
    const editing = table.replica.settings.editMode;
    if (!source || aim.shiftKey || editing || !gives.some((test) => test(source))) return undefined;
    return dragOff(table, source, aim);
  });
  table.actions.hints.push(
    { group: t("Cards, bags and chips"), name: t("Take one"), keys: [t("Drag")] },
    {
      group: t("Cards, bags and chips"),
      name: t("Move them all"),
      keys: [t("Hold, then drag"), t("Shift+Drag")],
    },
  );
}
