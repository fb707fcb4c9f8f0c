import type { Table } from "../../table/table";
import { openDialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";

export function inviting(table: Table): void {
  const open = () =>
    table.load(
      "The invitation",
      () => import("./invite"),
      ({ Invite }) => openDialog(<Invite table={table} />),
    );
  table.actions.add({
    name: "Invite friends…",
    group: "Room",
    icon: "invite",
    menu: "room",
    screenOnly: true,
    order: 0,
    run: open,
  });
  table.slots.add(
    "bar",
    () => (
      <button type="button" class="button primary" onClick={open}>
        <Icon shape="invite" />
        <span class="wordy">Invite</span>
      </button>
    ),
    90,
  );
}
