// The server's HTTP routes, as docs/http.md lists them.
import type { Player, Settings } from "../net";
import type { Prefab } from "../scene/looks";

export interface Game {
  id: string;
  name: string;
  description: string;
  players: string;
}

export interface ServerInfo {
  version: string;
  needsKey: boolean;
  origins?: string[] | null;
}

export interface RoomInfo {
  settings: Settings;
  players?: Player[] | null;
}

export interface Created {
  id: string;
  ownerToken: string;
  warnings?: string[] | null;
}

export interface NamedSave {
  name: string;
  time: string;
}

export interface OwnedRoom {
  id: string;
  ownerToken: string;
}

/** A request that failed. Its message is a sentence for a person; status 0 means no answer. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Calls a route under /api, and throws an `HttpError` unless it succeeds. */
export async function call(method: string, path: string, token?: string, body?: BodyInit): Promise<Response> {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (token) {
    if (/[^ -~]/.test(token))
      throw new HttpError(401, "A key has only plain letters, digits and punctuation.");
    headers.set("Authorization", `Bearer ${token}`);
  }
  const response = await fetch(`/api${path}`, { method, headers, body }).catch(() => {
    throw new HttpError(0, "The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  const answer: { error?: string } | null = await response.json().catch(() => null);
  throw new HttpError(
    response.status,
    answer?.error ?? `The server answered with status ${response.status}.`,
  );
}

const get = async <T>(path: string, token?: string): Promise<T> => (await call("GET", path, token)).json();
const roomRoute = (id: string) => `/rooms/${encodeURIComponent(id)}`;
const saveRoute = (id: string, name: string) => `${roomRoute(id)}/saves/${encodeURIComponent(name)}`;

export const api = {
  games: () => get<Game[]>("/games"),
  catalog: () => get<Prefab[]>("/catalog"),
  server: () => get<ServerInfo>("/server"),
  room: (id: string) => get<RoomInfo>(roomRoute(id)),
  create: async (body: BodyInit, key?: string): Promise<Created> =>
    (await call("POST", "/rooms", key, body)).json(),
  deleteRoom: (room: OwnedRoom) => call("DELETE", roomRoute(room.id), room.ownerToken),
  scene: async (room: OwnedRoom) => (await call("GET", `${roomRoute(room.id)}/save`, room.ownerToken)).blob(),
  saves: async (room: OwnedRoom) =>
    (await get<NamedSave[] | null>(`${roomRoute(room.id)}/saves`, room.ownerToken)) ?? [],
  saveAs: (room: OwnedRoom, name: string) => call("PUT", saveRoute(room.id, name), room.ownerToken),
  saved: async (room: OwnedRoom, name: string) =>
    (await call("GET", saveRoute(room.id, name), room.ownerToken)).blob(),
  deleteSave: (room: OwnedRoom, name: string) => call("DELETE", saveRoute(room.id, name), room.ownerToken),
};

export function roomLink(id: string, origin = location.origin): string {
  return `${origin}/r/${id}`;
}
