// The only part of the editor that every visit loads.
import { effect } from "@preact/signals";
import { t } from "../../language";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";

/** Opens the editor for an owner while the room is in edit mode. */
export function editing(table: Table): void {
  const owner = table.watch(() => table.me.value.role === "owner");
  const open = table.watch(() => owner.value && table.settings.value.editMode === true);
  table.slots.add(
    "tools",
    () =>
      owner.value && !open.value ? (
        <button type="button" class="button" onClick={() => table.send({ type: "editMode", on: true })}>
          <Icon shape="pencil" />
          <span class="roomy">{t("Edit")}</span>
        </button>
      ) : null,
    15,
  );

  let started = false;
  const stop = effect(() => {
    if (!open.value || started) return;
    void table.load(
      t("The editor"),
      () => import("./start"),
      ({ startEditor }) => {
        started = true;
        startEditor(table, open);
      },
    );
  });
  table.closed.addEventListener("abort", stop);
}
