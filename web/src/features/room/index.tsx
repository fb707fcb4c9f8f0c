import type { Action } from "../../actions/actions";
import { t } from "../../language";
import { api } from "../../rooms/api";
import { deleteRoom } from "../../rooms/delete-room";
import { downloadArchive } from "../../rooms/download";
import { ownedRoom } from "../../rooms/kept";
import { sitePath } from "../../site";
import type { Table } from "../../table/table";
import { toastError } from "../../widgets/toasts";

/** The room's menu: leaving, and for an owner downloading, edit mode and deleting. */
export function roomActions(table: Table): void {
  const room = ownedRoom(table.id);
  const isOwner = () => table.me.peek().role === "owner";
  const hasToken = () => isOwner() && room.ownerToken !== "";
  const settings = () => table.replica.settings;
  const actions: Omit<Action, "group" | "menu">[] = [
    {
      name: t("Download the room"),
      icon: "download",
      order: 20,
      live: true,
      applies: hasToken,
      run: () => api.archive(room).then((file) => downloadArchive(file, settings().name), toastError),
    },
    {
      name: t("Edit mode"),
      label: () => (settings().editMode ? t("Turn edit mode off") : t("Turn edit mode on")),
      icon: "pencil",
      order: 30,
      live: true,
      applies: isOwner,
      run: () => table.send({ type: "editMode", on: !settings().editMode }),
    },
    { name: t("Start page"), icon: "home", order: 80, run: () => location.assign(sitePath("/")) },
    { name: t("Leave the table"), icon: "leave", order: 90, run: () => table.client.leave() },
    {
      name: t("Delete the room…"),
      icon: "trash",
      order: 100,
      danger: true,
      applies: hasToken,
      run: () =>
        deleteRoom(room, settings().name || t("this room")).then(
          (gone) => gone && location.assign(sitePath("/")),
          toastError,
        ),
    },
  ];
  for (const action of actions)
    table.actions.add({ ...action, group: t("Room"), menu: "room", screenOnly: true });
}
