import { t } from "../language";
import { confirmDanger } from "../widgets/dialog";
import { api, HttpError, type OwnedRoom } from "./api";
import { forgetRoom } from "./kept";

/** Deletes a room after asking, and reports whether it is gone. */
export async function deleteRoom(room: OwnedRoom, name: string): Promise<boolean> {
  const text = t("The table and its named saves are deleted for everyone. This cannot be undone.");
  if (!(await confirmDanger(t("Delete “{name}”?", { name }), text, t("Delete room")))) return false;
  try {
    await api.deleteRoom(room);
  } catch (error) {
    if (!(error instanceof HttpError && error.status === 404)) throw error;
  }
  forgetRoom(room.id);
  return true;
}
