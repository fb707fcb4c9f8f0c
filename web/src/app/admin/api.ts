// The admin's routes, as docs/manual/admin.md lists them.
import { call } from "../../rooms/api";

export interface ListedRoom {
  /** It names the room to the admin, and lets nobody in. */
  id: string;
  name: string;
  bytes: number;
  used: string;
  open: boolean;
  kept: boolean;
  member?: string;
}

export interface Inventory {
  rooms: ListedRoom[];
  bytes: number;
  maxBytes: number;
  /** 0 where no room expires. */
  expirySeconds: number;
}

export interface Member {
  name: string;
  added: string;
}

export type AdminApi = ReturnType<typeof adminApi>;

/** `link` is always the id in a room's link. */
export function adminApi(key: string) {
  const send = (method: string, route: string, body?: object) =>
    call(method, `/admin/${route}`, key, body && JSON.stringify(body));
  const fetched = async <T>(...request: Parameters<typeof send>): Promise<T> =>
    (await send(...request)).json();
  const by = (link?: string) => (link ? `?link=${link}` : "");
  return {
    rooms: (link?: string) => fetched<Inventory>("GET", `rooms${by(link)}`),
    deleteRoom: (id: string) => send("DELETE", `rooms/${id}`),
    keep: (id: string, kept: boolean) => send(kept ? "PUT" : "DELETE", `rooms/${id}/kept`),
    ownerLink: (id: string, link?: string) =>
      fetched<{ id: string; ownerToken: string }>("POST", `rooms/${id}/owner-link${by(link)}`),
    members: () => fetched<Member[]>("GET", "members"),
    addMember: (name: string) => fetched<{ key: string }>("POST", "members", { name }),
    revoke: (name: string) => send("DELETE", `members?name=${encodeURIComponent(name)}`),
  };
}
