// What the browser remembers. Storage may be denied, full or edited, so a failure only means forgetting.
import type { Report } from "../net";

export interface Identity {
  player: string;
  name: string;
  token: string;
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
}

type Store = "localStorage" | "sessionStorage";

const roomPrefix = "baize.room.";
/** Stands in for storage that refuses a write, until the page closes. */
const unwritten = new Map<string, unknown>();

function read<T>(store: Store, key: string): T | undefined {
  if (unwritten.has(key)) return unwritten.get(key) as T | undefined;
  try {
    return JSON.parse(window[store].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function write(store: Store, key: string, value: unknown): void {
  try {
    if (value === undefined) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
    unwritten.delete(key);
  } catch {
    unwritten.set(key, value);
  }
}

/** Reads a choice that outlasts the visit, such as the player's name. */
export function preference(name: string): string | undefined {
  const value = read("localStorage", `baize.${name}`);
  return typeof value === "string" ? value : undefined;
}

export function setPreference(name: string, value: string | undefined): void {
  write("localStorage", `baize.${name}`, value);
}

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
