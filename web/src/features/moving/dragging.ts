import { t } from "../../language";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { drag } from "../../table/drag";
import { isPlainCard } from "../../table/kinds";
import type { Table } from "../../table/table";
import { fineStep, naturalStep, turn } from "../../table/turning";

/** Moving and turning pieces with the pointer. */
export function dragging(table: Table): void {
  table.pointer.onPress((aim) => drag(table, aim));
  table.actions.hints.push(
    { group: t("Pieces"), name: t("Move, or throw with a flick"), keys: [t("Drag")] },
    { group: t("Pieces"), name: t("Move one part of an assembly"), keys: [t("Alt+Drag")] },
  );
  const applies = () => mayChange(table.sight);
  const shared = { menu: undefined, repeats: true, applies };
  const stepOf = (entity: Entity) => naturalStep(table, entity) ?? fineStep;
  const tappable = (entity: Entity) => applies() && isPlainCard(table, entity) && !entity.hand;
  table.actions.addForPiece(
    {
      ...shared,
      name: t("Turn left"),
      keys: ["Q"],
      icon: "turnLeft",
      run: (entity) => turn(table, entity, stepOf(entity)),
    },
    {
      ...shared,
      name: t("Turn right"),
      keys: ["E"],
      icon: "turnRight",
      run: (entity) => turn(table, entity, -stepOf(entity)),
    },
    {
      ...shared,
      name: t("Turn by a little"),
      keys: ["Shift+Q", "Shift+E"],
      run: (entity, key) => turn(table, entity, key === "Shift+Q" ? fineStep : -fineStep),
    },
    {
      name: t("Turn by a step"),
      label: (entity) => (stepOf(entity) < Math.PI / 2 ? t("Turn a sixth") : t("Turn a quarter")),
      icon: "turnRight",
      order: 8,
      needs: "grab",
      applies: (entity) =>
        applies() && !entity.locked && entity.count === undefined && naturalStep(table, entity) !== undefined,
      run: (entity) => turn(table, entity, -stepOf(entity)),
    },
    {
      name: t("Tap or untap"),
      label: ({ tapped }) => (tapped ? t("Untap") : t("Tap")),
      icon: { outline: "M3 11h14v9H3zM12 4h4a4 4 0 014 4v3M17.5 8.5L20 11l2.5-2.5" },
      keys: ["K"],
      order: 5,
      needs: "tap",
      applies: (entity) => tappable(entity) && !table.pointer.busy,
      run: (entity) =>
        table.send({
          type: "tap",
          ids: table.selection
            .or(entity)
            .filter(tappable)
            .map(({ id }) => id),
          on: !entity.tapped,
        }),
    },
  );
  table.actions.add({
    name: t("Put it back, or cancel"),
    group: t("Pieces"),
    keys: ["Escape"],
    applies: () => table.pointer.busy || table.pointer.tool.peek() !== undefined,
    run: () => {
      table.pointer.cancel();
      table.pointer.tool.value = undefined;
    },
  });
}
