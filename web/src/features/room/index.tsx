import type { Action } from "../../actions/actions";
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
      name: "Download the room",
      icon: "download",
      order: 20,
      live: true,
      applies: hasToken,
      run: () => api.archive(room).then((file) => downloadArchive(file, settings().name), toastError),
    },
    {
      name: "Edit mode",
      label: () => (settings().editMode ? "Turn edit mode off" : "Turn edit mode on"),
      icon: "pencil",
      order: 30,
      live: true,
      applies: isOwner,
      run: () => table.send({ type: "editMode", on: !settings().editMode }),
    },
    { name: "Start page", icon: "home", order: 80, run: () => location.assign(sitePath("/")) },
    { name: "Leave the table", icon: "leave", order: 90, run: () => table.client.leave() },
    {
      name: "Delete the room…",
      icon: "trash",
      order: 100,
      danger: true,
      applies: hasToken,
      run: () =>
        deleteRoom(room, settings().name || "this room").then(
          (gone) => gone && location.assign(sitePath("/")),
          toastError,
        ),
    },
  ];
  for (const action of actions)
    table.actions.add({ ...action, group: "Room", menu: "room", screenOnly: true });
}
