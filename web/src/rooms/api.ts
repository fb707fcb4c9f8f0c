// The server's HTTP routes, as docs/manual/http.md lists them.

import { t } from "../language";
import { builtIn, hostSentence, type Said } from "../language/host";
import type { GameInfo, Player, Prefab, Report, Seat, Settings, Sitter, Snapshot } from "../net";
import { sitePath } from "../site";

export interface ServerInfo {
  version: string;
  needsKey: boolean;
  hasAdmin: boolean;
  /** The most that one upload may have. */
  uploadBytes: number;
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
  /** It is that of the member with this id. */
  player?: string;
  /** Its holder was removed, or had no seat. If `tied`, they get the place that they had, and no other. */
  removed?: boolean;
  watched?: boolean;
  tied?: boolean;
  /** Whose the empty seats are. */
  absent?: Sitter[];
  /** The empty seats with secrets in them. */
  dealt?: Seat[];
  /** The seats that were taken with the owner link. */
  ownSeats?: Sitter[];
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
  /** Why the server made it, unless an owner did. */
  automatic?: "reset" | "change" | "setup";
}

export interface Changed {
  /** The name of the save that holds the table that was there. */
  kept: string;
  warnings: string[];
  report?: Report;
}

/** Whom a link from another device stands for. */
export interface Traveller {
  name: string;
  token: string;
  ownerToken?: string;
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

export const UNREACHABLE = t("The server cannot be reached. Check your connection and try again.");

/** The value of an Authorization header. */
export function bearer(token: string): string {
  if (/[^ -~]/.test(token))
    throw new HttpError(401, t("A key has only plain letters, digits and punctuation."));
  return `Bearer ${token}`;
}

export function refusalOf(status: number, answer: (Said & { error?: string }) | null): HttpError {
  if (answer?.error) return new HttpError(status, hostSentence(answer, answer.error));
  return new HttpError(status, t("The server answered with status {status}.", { status }));
}

/** Calls a route under /api, and throws an `HttpError` unless it succeeds. */
export async function call(method: string, path: string, token?: string, body?: BodyInit): Promise<Response> {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", bearer(token));
  const response = await fetch(sitePath(`/api${path}`), { method, headers, body }).catch(() => {
    throw new HttpError(0, UNREACHABLE);
  });
  if (response.ok) return response;
  throw refusalOf(response.status, await response.json().catch(() => null));
}

const get = async <T>(path: string, token?: string): Promise<T> => (await call("GET", path, token)).json();
export const roomRoute = (id: string) => `/rooms/${encodeURIComponent(id)}`;
const saveRoute = (id: string, name: string) => `${roomRoute(id)}/saves/${encodeURIComponent(name)}`;
/** A named save, or without a name the room's set-up. */
const tableRoute = (id: string, save?: string) =>
  save === undefined ? `${roomRoute(id)}/setup` : saveRoute(id, save);
const post = async <T>(path: string, token: string | undefined, fields: object): Promise<T> =>
  (await call("POST", path, token, JSON.stringify(fields))).json();

export const api = {
  games: async () =>
    (await get<GameInfo[]>("/games")).map((game) => ({
      ...game,
      name: builtIn(game.name),
      description: builtIn(game.description),
    })),
  catalog: () => get<Prefab[]>("/catalog"),
  server: () => get<ServerInfo>("/server"),
  /** Nothing for a room that is closed to the token's holder. */
  room: async (id: string, token?: string) => {
    const room = await get<RoomInfo>(roomRoute(id), token);
    return "seats" in room.settings ? room : undefined;
  },
  /** The player with `token` stays an owner. */
  replaceOwnerLink: (room: OwnedRoom, token?: string) =>
    post<{ ownerToken: string }>(`${roomRoute(room.id)}/owner-link`, room.ownerToken, { token }),
  issuePass: (id: string, token: string, ownerToken?: string) =>
    post<{ code: string }>(`${roomRoute(id)}/passes`, token, { ownerToken }),
  redeemPass: (id: string, code: string) =>
    post<Traveller>(`${roomRoute(id)}/passes/use`, undefined, { code }),
  create: async (body: BodyInit, key?: string): Promise<Created> =>
    (await call("POST", "/rooms", key, body)).json(),
  deleteRoom: (room: OwnedRoom) => call("DELETE", roomRoute(room.id), room.ownerToken),
  archive: async (room: OwnedRoom) =>
    (await call("GET", `${roomRoute(room.id)}/archive`, room.ownerToken)).blob(),
  replay: async (room: OwnedRoom) =>
    (await call("GET", `${roomRoute(room.id)}/replay`, room.ownerToken)).blob(),
  library: (room: OwnedRoom) =>
    get<{ game?: string; saves: NamedSave[] }>(`${roomRoute(room.id)}/library`, room.ownerToken),
  snapshot: (room: OwnedRoom, save?: string) =>
    get<Snapshot>(`${tableRoute(room.id, save)}/snapshot`, room.ownerToken),
  copy: (room: OwnedRoom, fields: { save?: string; at?: number; name: string; key: string }) =>
    post<Created>(`${roomRoute(room.id)}/copies`, room.ownerToken, fields),
  changeTable: async (
    room: OwnedRoom,
    table: Blob | { game: string } | { save: string },
  ): Promise<Changed> => {
    const body = table instanceof Blob ? table : JSON.stringify(table);
    return (await call("PUT", `${roomRoute(room.id)}/table`, room.ownerToken, body)).json();
  },
  saveAs: (room: OwnedRoom, name: string) => call("PUT", saveRoute(room.id, name), room.ownerToken),
  saved: async (room: OwnedRoom, save?: string) =>
    (await call("GET", tableRoute(room.id, save), room.ownerToken)).blob(),
  savedArchive: async (room: OwnedRoom, name: string) =>
    (await call("GET", `${saveRoute(room.id, name)}/archive`, room.ownerToken)).blob(),
  deleteSave: (room: OwnedRoom, name: string) => call("DELETE", saveRoute(room.id, name), room.ownerToken),
};

export function roomLink(id: string, origin = location.origin): string {
  return origin + sitePath(`/r/${id}`);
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
