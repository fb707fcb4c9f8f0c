import { builtIn } from "../../language/host";
import { api, HttpError, type NamedSave, type OwnedRoom } from "../api";
import { createRoomBy } from "../create-room";
import { forgetOwnerToken, keptRooms, unusedRoomName } from "../kept";

/** Something that an owner can open again: a named save, or a game that a room has as its set-up. */
export interface Entry {
  room: OwnedRoom;
  roomName: string;
  name: string;
  /** Nothing for a set-up. */
  save?: NamedSave;
}

/** How many rooms are asked, the last visited first. */
const mostRooms = 60;

export const keyOf = ({ room, save }: Entry) => `${room.id} ${save?.name} ${save?.time}`;

/** The room's own game, and then its saves, the newest first. */
export async function entriesOf(room: OwnedRoom, roomName: string): Promise<Entry[]> {
  const { game, saves } = await api.library(room);
  const own = game === undefined ? [] : [{ room, roomName, name: builtIn(game) }];
  return [...own, ...saves.map((save) => ({ room, roomName, name: save.name, save }))];
}

/** What all the rooms have that this browser owns, but for one. A room that is gone, or no longer its own, has nothing. */
export async function allEntries(except?: string): Promise<Entry[]> {
  const owned = keptRooms().flatMap(({ id, name, ownerToken }) =>
    ownerToken && id !== except ? [{ id, name, ownerToken }] : [],
  );
  const lists = owned.slice(0, mostRooms).map(({ id, name, ownerToken }) =>
    entriesOf({ id, ownerToken }, name).catch((error: unknown) => {
      if (!(error instanceof HttpError) || ![403, 404].includes(error.status)) throw error;
      if (error.status === 403) forgetOwnerToken(id, ownerToken);
      return [];
    }),
  );
  return (await Promise.all(lists)).flat();
}

export function openAsNewRoom({ room, name, save }: Entry): Promise<void> {
  return createRoomBy((key) => api.copy(room, { save: save?.name, name: unusedRoomName(name), key }));
}
