import { t } from "../../language";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { duplicate, saveAsPrefab } from "../../table/duplicate";
import { isPiece } from "../../table/remove";
import type { Table } from "../../table/table";
import { copyAndPaste } from "./copy-paste";

/** Copying, pasting, duplicating, and saving as a prefab of the room. */
export function copying(table: Table): void {
  copyAndPaste(table);
  const { selection } = table;
  const applies = ({ entity }: { entity?: Entity }) =>
    mayChange(table.sight) &&
    !table.pointer.busy &&
    selection.or(entity).some((each) => isPiece(each) && !each.hand);
  const shared = { group: t("Pieces"), menu: "piece", needs: "duplicate", applies } as const;
  table.actions.add(
    {
      ...shared,
      name: t("Duplicate"),
      under: "More",
      icon: "copy",
      keys: ["Ctrl+D"],
      takesSelection: true,
      order: 80,
      run: ({ entity }) => duplicate(table, selection.or(entity)),
    },
    {
      ...shared,
      name: t("Save as a prefab…"),
      under: "More",
      icon: "save",
      order: 81,
      run: ({ entity }) => saveAsPrefab(table, selection.or(entity)),
    },
  );
}
