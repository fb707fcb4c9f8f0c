import { signal } from "@preact/signals";
import { type Bye, Client, type ClientOptions } from "../../net";
import { api, HttpError, type RoomInfo, roomLink } from "../../rooms/api";
import {
  forgetIdentity,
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
  /** `elsewhere` is who this browser plays as in another tab. */
  | { name: "join"; room: RoomInfo; elsewhere?: Identity; problem?: string }
  | { name: "playing"; table: Table }
  | { name: "ended"; cause: Pick<Bye, "reason" | "message">; hadOwnerToken?: boolean };

export type Entrance = Pick<ClientOptions, "name" | "seat" | "spectate" | "token">;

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
  private ownerToken: string | undefined;
  private catalog = new Map<string, Prefab>();

  constructor(private readonly id: string) {
    this.ownerToken = takeOwnerToken() ?? keptRoom(id)?.ownerToken;
    // A kept token is replaced only by one that the host has accepted.
    if (this.ownerToken && !keptRoom(id)?.ownerToken) keepRoom(id, { ownerToken: this.ownerToken });
    addEventListener("hashchange", () => location.hash.includes("owner=") && location.reload());
    void this.start();
  }

  /** Goes back in as the player that this tab or browser was, or else asks who is joining. */
  async start(problem?: string): Promise<void> {
    const room = await this.load();
    if (!room) return;
    const own = tabIdentity(this.id);
    const known = own ?? keptRoom(this.id)?.identity;
    const player = room.players?.find(({ id }) => id === known?.player);
    if (known && player && !problem && (own || !player.connected)) {
      await this.join({ name: player.name, seat: player.seat, spectate: !player.seat, token: known.token });
    } else {
      this.phase.value = { name: "join", room, problem, elsewhere: player && known };
    }
  }

  /** Starts again as somebody new, and leaves the player that this tab was to another. */
  startAsAnother(): void {
    forgetIdentity(this.id, undefined);
    void this.start();
  }

  /** Starts again without an owner token that the host has refused. */
  startAsGuest(): void {
    if (keptRoom(this.id)?.ownerToken === this.ownerToken) keepRoom(this.id, { ownerToken: undefined });
    this.ownerToken = keptRoom(this.id)?.ownerToken;
    void this.start();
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
    const client = new Client(roomLink(id), { ...entrance, ownerToken, transport: chosenTransport() });
    const closed = new AbortController();
    let { token } = entrance;
    client.on("welcome", (player, issued) => {
      token = issued;
      keepIdentity(id, { player, token, name: entrance.name });
    });
    client.on("state", (state, cause) => {
      if (state !== "closed" || !cause) return;
      closed.abort();
      closeAllDialogs();
      if (cause.reason === "left" || cause.reason === "kicked") forgetIdentity(id, token);
      if (cause.reason === "seat") void this.start(cause.message);
      else this.phase.value = { name: "ended", cause, hadOwnerToken: ownerToken !== undefined };
    });
    // If this fails, the listener above has shown why.
    client.connect().then(
      () => this.play(client, () => code.setTable(id, client, this.catalog, quality, closed.signal)),
      () => undefined,
    );
  }

  private play(client: Client, setTable: () => Table): void {
    const { id, ownerToken } = this;
    keepRoom(id, { name: client.replica.settings.name, ...(ownerToken && { ownerToken }) });
    try {
      this.phase.value = { name: "playing", table: setTable() };
    } catch (error) {
      reportError(error);
      this.phase.value = { name: "undrawable", problem: messageOf(error) };
    }
  }

  private async load(): Promise<RoomInfo | undefined> {
    this.phase.value = { name: this.quality ? "loading" : "undrawable" };
    if (!this.quality) return undefined;
    try {
      const [room, prefabs] = await Promise.all([api.room(this.id), api.catalog()]);
      this.catalog = new Map(prefabs.map((prefab) => [prefab.name, prefab]));
      document.title = `${room.settings.name || "Table"} · Baize`;
      if (keptRoom(this.id)) keepRoom(this.id, { name: room.settings.name });
      return room;
    } catch (error) {
      const reason = error instanceof HttpError && error.status === 404 ? "not-found" : "unreachable";
      this.phase.value = { name: "ended", cause: { reason, message: messageOf(error) } };
      return undefined;
    }
  }
}
