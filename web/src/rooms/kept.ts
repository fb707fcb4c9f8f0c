// The rooms that this browser has made or joined, and who it was in them.
import type { Report } from "../net";
import { read, write } from "../widgets/storage";

export interface Identity {
  player: string;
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
  /** What was repaired when the room was made, until it has been shown. */
  warnings?: string[];
  report?: Report;
  views?: SavedView[];
  /** Whether the table was last seen from straight above. */
  topDown?: boolean;
  bookmarks?: [book: string, page: number][];
}

const roomPrefix = "baize.room.";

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
  keepRoom(room, { identity });
}

/** The browser still knows who it was, since that opens their seat to them again. */
export function forgetTabIdentity(room: string): void {
  write("sessionStorage", `baize.tab.${room}`, undefined);
}
