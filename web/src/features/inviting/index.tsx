import { t } from "../../language";
import type { Table } from "../../table/table";
import { openDialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";

export function inviting(table: Table): void {
  const open = () =>
    table.load(
      t("The invitation"),
      () => import("./invite"),
      ({ Invite }) => openDialog(<Invite table={table} />),
    );
  table.actions.add({
    name: t("Invite friends…"),
    group: t("Room"),
    icon: "invite",
    menu: "room",
    screenOnly: true,
    order: 0,
    run: open,
  });
  table.actions.add({
    name: t("Switch device…"),
    group: t("Room"),
    icon: { outline: "M8 3h8a1 1 0 011 1v16a1 1 0 01-1 1H8a1 1 0 01-1-1V4a1 1 0 011-1zM11 18h2" },
    menu: "room",
    screenOnly: true,
    order: 79,
    run: () =>
      table.load(
        t("The link"),
        () => import("./other-device"),
        ({ OtherDevice }) => openDialog(<OtherDevice table={table} />),
      ),
  });
  table.slots.add(
    "bar",
    () => (
      <button type="button" class="button primary" onClick={open}>
        <Icon shape="invite" />
        <span class="wordy">{t("Invite")}</span>
      </button>
    ),
    90,
  );
}
