// The server's HTTP routes, as docs/manual/http.md lists them.
import type { GameInfo, Player, Prefab, Report, Seat, Settings } from "../net";

export interface ServerInfo {
  version: string;
  needsKey: boolean;
  origins?: string[] | null;
  /** The origins to pass on, the best first. */
  invite: string[];
}

export interface RoomInfo {
  settings: Settings;
  players?: Player[] | null;
  /** The token that asked is the owner's. */
  owner?: boolean;
  /** It is that of this seat's last holder, who has left. */
  keptSeat?: Seat;
}

export interface Created {
  id: string;
  ownerToken: string;
  warnings?: string[] | null;
  report?: Report;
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

export const UNREACHABLE = "The server cannot be reached. Check your connection and try again.";

/** The value of an Authorization header. */
export function bearer(token: string): string {
  if (/[^ -~]/.test(token)) throw new HttpError(401, "A key has only plain letters, digits and punctuation.");
  return `Bearer ${token}`;
}

export function refusalOf(status: number, answer: { error?: string } | null): HttpError {
  return new HttpError(status, answer?.error ?? `The server answered with status ${status}.`);
}

/** Calls a route under /api, and throws an `HttpError` unless it succeeds. */
export async function call(method: string, path: string, token?: string, body?: BodyInit): Promise<Response> {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", bearer(token));
  const response = await fetch(`/api${path}`, { method, headers, body }).catch(() => {
    throw new HttpError(0, UNREACHABLE);
  });
  if (response.ok) return response;
  throw refusalOf(response.status, await response.json().catch(() => null));
}

const get = async <T>(path: string, token?: string): Promise<T> => (await call("GET", path, token)).json();
const roomRoute = (id: string) => `/rooms/${encodeURIComponent(id)}`;
const saveRoute = (id: string, name: string) => `${roomRoute(id)}/saves/${encodeURIComponent(name)}`;

export const api = {
  games: () => get<GameInfo[]>("/games"),
  catalog: () => get<Prefab[]>("/catalog"),
  server: () => get<ServerInfo>("/server"),
  /** Nothing for a room that is closed to the token's holder. */
  room: async (id: string, token?: string) => {
    const room = await get<RoomInfo>(roomRoute(id), token);
    return "seats" in room.settings ? room : undefined;
  },
  /** The player with `token` stays an owner. */
  replaceOwnerLink: async (room: OwnedRoom, token?: string): Promise<{ ownerToken: string }> =>
    (
      await call("POST", `${roomRoute(room.id)}/owner-link`, room.ownerToken, JSON.stringify({ token }))
    ).json(),
  create: async (body: BodyInit, key?: string): Promise<Created> =>
    (await call("POST", "/rooms", key, body)).json(),
  deleteRoom: (room: OwnedRoom) => call("DELETE", roomRoute(room.id), room.ownerToken),
  archive: async (room: OwnedRoom) =>
    (await call("GET", `${roomRoute(room.id)}/archive`, room.ownerToken)).blob(),
  saves: async (room: OwnedRoom) =>
    (await get<NamedSave[] | null>(`${roomRoute(room.id)}/saves`, room.ownerToken)) ?? [],
  saveAs: (room: OwnedRoom, name: string) => call("PUT", saveRoute(room.id, name), room.ownerToken),
  saved: async (room: OwnedRoom, name: string) =>
    (await call("GET", saveRoute(room.id, name), room.ownerToken)).blob(),
  savedArchive: async (room: OwnedRoom, name: string) =>
    (await call("GET", `${saveRoute(room.id, name)}/archive`, room.ownerToken)).blob(),
  deleteSave: (room: OwnedRoom, name: string) => call("DELETE", saveRoute(room.id, name), room.ownerToken),
};

export function roomLink(id: string, origin = location.origin): string {
  return `${origin}/r/${id}`;
}

/** The origins to pass on, the best first. */
export function inviteOrigins(server: ServerInfo | undefined): string[] {
  // Behind a proxy that it does not trust, the server cannot tell that this page came over HTTPS.
  const secure = location.protocol === "https:" && !isLoopback(location.origin);
  return secure || !server ? [location.origin] : server.invite;
}

export function isLoopback(origin: string): boolean {
  return /^(.*\.)?localhost$|^127\.[\d.]+$|^\[::1\]$/.test(new URL(origin).hostname);
}
