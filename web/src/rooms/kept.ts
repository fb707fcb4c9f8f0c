// The rooms that this browser has made or joined, and who it was in them.

import { MAX_LABEL_LENGTH, type Report } from "../net";
import { basePath } from "../site";
import { read, write } from "../widgets/storage";
import type { OwnedRoom } from "./api";

export interface Identity {
  name: string;
  token: string;
}

export interface SavedView {
  name: string;
  /** As the camera gives it. */
  pose: [number, number, number, number, number];
}

export interface KeptRoom {
  id: string;
  name: string;
  /** Unix milliseconds. */
  visited: number;
  ownerToken?: string;
  /** Who last played here, in any tab. */
  identity?: Identity;
  /** They have left, or have been told that their place is gone, and so are not put back in unasked. */
  left?: boolean;
  /** What was repaired when the room was made, until it has been shown. */
  warnings?: string[];
  report?: Report;
  /** It was made empty, to design on. */
  blank?: boolean;
  views?: SavedView[];
  /** Whether the table was last seen from straight above. */
  topDown?: boolean;
  bookmarks?: [book: string, page: number][];
}

/** Servers under different paths of one host share its storage, and each lists only its own rooms. */
const roomPrefix = `baize${basePath}.room.`;

export function keptRoom(id: string): KeptRoom | undefined {
  const room = read<KeptRoom>("localStorage", roomPrefix + id);
  return room?.id === id && typeof room.name === "string" ? room : undefined;
}

/** Every room that this browser has made or joined, the last visited first. */
export function keptRooms(): KeptRoom[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(roomPrefix))
      .flatMap((key) => keptRoom(key.slice(roomPrefix.length)) ?? [])
      .sort((a, b) => b.visited - a.visited);
  } catch {
    return [];
  }
}

export function keepRoom(id: string, changes: Partial<KeptRoom>): void {
  write("localStorage", roomPrefix + id, { id, name: "", ...keptRoom(id), ...changes, visited: Date.now() });
}

/** Forgets an owner token that the server has refused. That is no visit to the room. */
export function forgetOwnerToken(id: string, token: string): void {
  const room = keptRoom(id);
  if (room?.ownerToken === token) write("localStorage", roomPrefix + id, { ...room, ownerToken: undefined });
}

/** A room as its owner knows it. The token is read each time, since the owner link may be replaced. */
export function ownedRoom(id: string): OwnedRoom {
  return {
    id,
    get ownerToken() {
      return keptRoom(id)?.ownerToken ?? "";
    },
  };
}

/** Puts a number after a name that one of this browser's rooms has. */
export function unusedRoomName(wanted: string): string {
  const taken = new Set(keptRooms().map(({ name }) => name));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted.slice(0, MAX_LABEL_LENGTH - 10)} (${n})`;
  return name;
}

export function forgetRoom(id: string): void {
  write("localStorage", roomPrefix + id, undefined);
  write("sessionStorage", `baize.tab.${id}`, undefined);
}

/** Who this tab plays as. Each tab has its own, so that two tabs can be two players. */
export function tabIdentity(room: string): Identity | undefined {
  return read("sessionStorage", `baize.tab.${room}`);
}

export function keepIdentity(room: string, identity: Identity): void {
  write("sessionStorage", `baize.tab.${room}`, identity);
  keepRoom(room, { identity, left: undefined });
}

/** The browser still knows who it was, since that opens their seat to them again. */
export function forgetTabIdentity(room: string): void {
  write("sessionStorage", `baize.tab.${room}`, undefined);
}
