import { signal } from "@preact/signals";
import { type Bye, Client, type ClientOptions } from "../../net";
import { api, HttpError, type RoomInfo, roomLink } from "../../rooms/api";
import {
  forgetTabIdentity,
  type Identity,
  keepIdentity,
  keepRoom,
  keptRoom,
  tabIdentity,
} from "../../rooms/kept";
import type { Prefab } from "../../scene/looks";
import { detectQuality } from "../../scene/quality";
import type { Table } from "../../table/table";
import { closeAllDialogs } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";

export type Phase =
  | { name: "loading" | "connecting" }
  /** The code of the table could not be fetched. */
  | { name: "incomplete" }
  /** Without a `problem`, the browser has no WebGL 2. */
  | { name: "undrawable"; problem?: string }
  /** `elsewhere` is who this browser plays as in another tab. A closed room has no `room` for a stranger. */
  | { name: "join"; room: RoomInfo | undefined; elsewhere?: Identity; problem?: string }
  | { name: "knocking"; giveUp(): void }
  | { name: "playing"; table: Table }
  | { name: "ended"; cause: Pick<Bye, "reason" | "message">; wrongLink?: boolean };

export type Entrance = Pick<ClientOptions, "name" | "seat" | "spectate" | "token" | "knock">;

/** Takes the owner token out of the address bar, where it would be shared by mistake. */
function takeOwnerToken(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (token !== null) history.replaceState(null, "", location.pathname + location.search);
  return token || undefined;
}

/** `?transport=websocket` or `webrtc` chooses, for finding out why a connection is poor. */
function chosenTransport(): ClientOptions["transport"] {
  const chosen = new URLSearchParams(location.search).get("transport");
  return chosen === "websocket" || chosen === "webrtc" ? chosen : undefined;
}

/** This tab's way into a room and out of it. */
export class Visit {
  readonly phase = signal<Phase>({ name: "loading" });
  private readonly quality = detectQuality();
  /** Fetched while the room is looked up and the player fills in the form. Nothing if that failed. */
  private readonly code = import("./set-table").catch(() => undefined);
  /** The owner token that this tab was opened with, right or wrong. */
  private linkToken = takeOwnerToken();
  private ownerToken: string | undefined;
  /** Who this tab was until they left or were removed. */
  private former: Identity | undefined;
  private catalog = new Map<string, Prefab>();

  constructor(private readonly id: string) {
    // A kept token is replaced only by one that the host has accepted.
    if (this.linkToken && !keptRoom(id)?.ownerToken) keepRoom(id, { ownerToken: this.linkToken });
    addEventListener("hashchange", () => location.hash.includes("owner=") && location.reload());
    void this.start();
  }

  /** Goes back in as the player that this tab or browser was, or else asks who is joining. */
  async start(problem?: string): Promise<void> {
    const found = await this.load();
    if (!found) return;
    const { room } = found;
    const own = tabIdentity(this.id);
    const known = this.known();
    const player = room?.players?.find(({ id }) => id === known?.player);
    if (known && player && !problem && (own || !player.connected)) {
      await this.join({ name: player.name, seat: player.seat, spectate: !player.seat, token: known.token });
    } else if (own && room?.keptSeat && !problem) {
      await this.join({ name: own.name, token: own.token });
    } else {
      this.phase.value = { name: "join", room, problem, elsewhere: player && known };
    }
  }

  /** Starts again as somebody new, and leaves the player that this tab was to another. */
  startAsAnother(): void {
    forgetTabIdentity(this.id);
    void this.start();
  }

  /** Starts again without an owner token that the host has refused. */
  startAsGuest(): void {
    this.linkToken = undefined;
    void this.start();
  }

  /** Asks what this browser may know of the room, and finds out which owner token is right. */
  async lookUp(): Promise<RoomInfo | undefined> {
    const { id } = this;
    const room = await api.room(id, this.known()?.token);
    for (const token of new Set([this.linkToken, keptRoom(id)?.ownerToken])) {
      // What cannot go in a header is no token.
      const asOwner = token && /^\w+$/.test(token) ? await api.room(id, token) : undefined;
      if (asOwner?.owner) {
        this.ownerToken = token;
        keepRoom(id, { ownerToken: token });
        return { ...asOwner, keptSeat: room?.keptSeat };
      }
      if (token && keptRoom(id)?.ownerToken === token) keepRoom(id, { ownerToken: undefined });
    }
    this.ownerToken = this.linkToken;
    return room;
  }

  async join(entrance: Entrance): Promise<void> {
    const { id, quality, ownerToken } = this;
    if (!quality) return;
    this.phase.value = { name: "connecting" };
    const code = await this.code;
    if (!code) {
      this.phase.value = { name: "incomplete" };
      return;
    }
    const previous = entrance.token ? undefined : this.known()?.token;
    const client = new Client(roomLink(id), {
      ...entrance,
      previous,
      ownerToken,
      transport: chosenTransport(),
    });
    const closed = new AbortController();
    let identity: Identity | undefined;
    client.on("knocking", () => {
      this.phase.value = { name: "knocking", giveUp: () => client.close() };
    });
    client.on("welcome", (player, token) => {
      identity = { player, token, name: entrance.name };
      keepIdentity(id, identity);
    });
    client.on("state", (state, cause) => {
      if (state !== "closed" || !cause) return;
      closed.abort();
      closeAllDialogs();
      if (identity && (cause.reason === "left" || cause.reason === "kicked")) {
        this.former = identity;
        forgetTabIdentity(id);
      }
      if (cause.reason === "seat") void this.start(cause.message);
      else if (cause.reason === "left" && !identity) void this.start();
      else {
        const wrongLink = ownerToken !== undefined && cause.reason === "forbidden";
        this.phase.value = { name: "ended", cause, wrongLink };
      }
    });
    // If this fails, the listener above has shown why.
    client.connect().then(
      () => this.play(client, () => code.setTable(id, client, this.catalog, quality, closed.signal)),
      () => undefined,
    );
  }

  private known(): Identity | undefined {
    return tabIdentity(this.id) ?? this.former ?? keptRoom(this.id)?.identity;
  }

  private play(client: Client, setTable: () => Table): void {
    keepRoom(this.id, { name: client.replica.settings.name });
    try {
      this.phase.value = { name: "playing", table: setTable() };
    } catch (error) {
      reportError(error);
      this.phase.value = { name: "undrawable", problem: messageOf(error) };
    }
  }

  private async load(): Promise<{ room: RoomInfo | undefined } | undefined> {
    this.phase.value = { name: this.quality ? "loading" : "undrawable" };
    if (!this.quality) return undefined;
    try {
      const [room, prefabs] = await Promise.all([this.lookUp(), api.catalog()]);
      this.catalog = new Map(prefabs.map((prefab) => [prefab.name, prefab]));
      document.title = `${room?.settings.name || "Table"} · Baize`;
      if (room && keptRoom(this.id)) keepRoom(this.id, { name: room.settings.name });
      return { room };
    } catch (error) {
      const reason = error instanceof HttpError && error.status === 404 ? "not-found" : "unreachable";
      this.phase.value = { name: "ended", cause: { reason, message: messageOf(error) } };
      return undefined;
    }
  }
}
