import { t } from "../../language";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { weldRoot } from "../../predict/grab";
import { predictReparent } from "../../predict/reparent";
import { familyOutline, hoverColor } from "../../scene/family-outline";
import { joints } from "../../scene/joints";
import { attach, type Mode, weldParts } from "../../table/attach";
import type { Table } from "../../table/table";

function chooseParent(table: Table, child: Entity, mode: Mode): void {
  const { pointer, replica } = table;
  const name = table.nameOf(child);
  pointer.tool.value = {
    prompt:
      mode === "weld"
        ? t("Choose the piece to weld “{name}” to", { name })
        : t("Choose the piece to attach “{name}” to", { name }),
    hover({ hit }) {
      const colors = familyOutline(replica, child, hoverColor);
      const parent = hit?.piece.entity;
      if (parent && parent.id !== child.id) {
        colors.set(parent.id, predictReparent(table.sight, child, parent) ? "#ff7a6b" : "#7be3a8");
      }
      return colors;
    },
    press: () => ({
      end({ hit }) {
        pointer.tool.value = undefined;
        if (hit) void attach(table, child, hit.piece.entity, mode);
      },
    }),
  };
}

/** Making assemblies, taking them apart, and drawing their joints. */
export function assemblies(table: Table): void {
  joints(table);
  const { replica } = table;
  const may = () => mayChange(table.sight);
  const welded = (entity: Entity) => weldRoot(table.sight, entity) ?? (entity.weld ? entity : undefined);
  table.actions.addForPiece(
    {
      name: t("Attach to…"),
      under: "More",
      needs: "reparent",
      icon: "link",
      order: 60,
      applies: may,
      run: (entity) => chooseParent(table, entity, "attached"),
    },
    {
      name: t("Weld to…"),
      under: "More",
      needs: "reparent",
      icon: "weld",
      order: 61,
      applies: may,
      run: (entity) => chooseParent(table, entity, "weld"),
    },
    {
      name: t("Weld its parts"),
      under: "More",
      needs: "weld",
      icon: "weld",
      order: 62,
      applies: (entity) => may() && !welded(entity) && !replica.children(entity.id).next().done,
      run: (entity) => weldParts(table, [entity]),
    },
    {
      name: t("Unweld"),
      needs: "weld",
      icon: "weld",
      order: 62,
      applies: (entity) => may() && welded(entity) !== undefined,
      run: (entity) => table.send({ type: "weld", id: (welded(entity) ?? entity).id, on: false }),
    },
    {
      name: t("Detach"),
      needs: "reparent",
      icon: "unlink",
      order: 63,
      applies: (entity) => may() && entity.parent !== undefined,
      run: ({ id }) => table.send({ type: "reparent", id, parent: null }),
    },
  );
}
