// The only part of the editor that every visit loads.
import { effect } from "@preact/signals";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { toast } from "../../widgets/toasts";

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
          <span class="roomy">Edit</span>
        </button>
      ) : null,
    15,
  );

  let loading = false;
  const stop = effect(() => {
    if (!open.value || loading) return;
    loading = true;
    import("./start").then(
      ({ startEditor }) => table.closed.aborted || startEditor(table, open),
      () => {
        loading = false;
        toast({ text: "The editor could not be loaded. Reload the page to try again.", tone: "warning" });
      },
    );
  });
  table.closed.addEventListener("abort", stop);
}
