import { signal } from "@preact/signals";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import type { Bye, Client, ClientOptions } from "../../net";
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
import { preference } from "../../widgets/storage";
import { messageOf } from "../../widgets/toasts";
import { Credentials } from "./credentials";
import { type Entrance, wayBack, whyNoWayBack } from "./entrance";
import { secretsIn } from "./link";
import { reloadOutdated } from "./outdated";
import { onWaking } from "./waking";
import { translated, WordedClient } from "./worded-client";

export type Phase =
  | { name: "loading" | "connecting" | "wrong-link" }
  /** The server does not answer, and is asked again. */
  | { name: "waiting"; problem?: string }
  /** The code of the table could not be fetched. */
  | { name: "incomplete" }
  /** Without a `problem`, the browser has no WebGL 2. */
  | { name: "undrawable"; problem?: string }
  /** `elsewhere` is who this browser plays as in another tab. A closed room has no `room` for a stranger. */
  | { name: "join"; room: RoomInfo | undefined; elsewhere?: Identity; problem?: string }
  | { name: "knocking"; giveUp(): void }
  | { name: "playing"; table: Table }
  | { name: "ended"; cause: Pick<Bye, "reason" | "message"> };

const longestPauseMs = 5000;

/** `?transport=websocket` or `webrtc` chooses, for finding out why a connection is poor. */
function chosenTransport(): ClientOptions["transport"] {
  const chosen = new URLSearchParams(location.search).get("transport");
  return chosen === "websocket" || chosen === "webrtc" ? chosen : undefined;
}

const mayPass = (error: unknown): error is HttpError =>
  error instanceof HttpError && (error.status === 0 || error.status === 429 || error.status >= 500);

/** This tab's way into a room and out of it. */
export class Visit {
  readonly phase = signal<Phase>({ name: "loading" });
  readonly credentials: Credentials;
  private readonly quality = detectQuality(preference("quality"));
  /** Fetched while the room is looked up and the player fills in the form. Nothing if that failed. */
  private readonly code = import("./set-table").catch(() => undefined);
  private catalog = new Map<string, Prefab>();
  /** Tries in a row that the server has not answered. */
  private failures = 0;

  constructor(private readonly id: string) {
    this.credentials = new Credentials(id);
    addEventListener(
      "hashchange",
      () => Object.keys(secretsIn(location.hash)).length > 0 && location.reload(),
    );
    void this.start();
  }

  /** Goes back in as the player that this tab or browser was, or else asks who is joining. */
  async start(refusal?: string): Promise<void> {
    const found = await this.load();
    if (!found) return;
    const { credentials } = this;
    const { room, problem = refusal } = found;
    const { identity } = credentials;
    const member = room?.players?.find(({ id }) => id === room.player);
    const inUse = member?.connected && !tabIdentity(this.id);
    const expected = identity && !inUse && !refusal && (member || !credentials.hasLeft);
    const entrance = expected ? wayBack(room, identity) : undefined;
    if (entrance) return this.join(entrance);
    if (credentials.hasWrongLink) {
      this.phase.value = { name: "wrong-link" };
      return;
    }
    // Whoever has just brought a replay wants to watch it, and has nobody to be named to.
    if (room?.owner && room.settings.replayed && !identity && !refusal)
      return this.join({ name: preference("name") ?? t("Viewer"), spectate: true });
    if (expected) credentials.leave();
    const elsewhere = member && identity;
    this.phase.value = {
      name: "join",
      room,
      elsewhere,
      problem: expected ? whyNoWayBack(room, identity) : problem,
    };
  }

  /** Starts again as somebody new, and leaves the player that this tab was to another. */
  startAsAnother(): void {
    forgetTabIdentity(this.id);
    void this.start();
  }

  /** Starts again without an owner token that the host has refused. */
  startAsGuest(): void {
    this.credentials.dropWrongLink();
    void this.start();
  }

  /** Goes in as the form says. Whoever goes back to their seat keeps their token, by which saves know them. */
  submit(entrance: Entrance, room: RoomInfo | undefined): Promise<void> {
    const { identity } = this.credentials;
    const same = entrance.seat && entrance.seat === room?.keptSeat && entrance.name === identity?.name;
    return this.join(same ? identity : entrance);
  }

  async join(entrance: Entrance): Promise<void> {
    const { id, quality, credentials } = this;
    if (!quality) return;
    if (this.phase.peek().name !== "waiting") this.phase.value = { name: "connecting" };
    const code = await this.code;
    if (!code) {
      this.phase.value = { name: "incomplete" };
      return;
    }
    const client = new WordedClient(roomLink(id), {
      ...entrance,
      previous: entrance.token ? undefined : (credentials.identity ?? credentials.borrowed)?.token,
      ownerToken: credentials.ownerToken,
      transport: chosenTransport(),
      rejoin: false,
      gameEvents: false,
    });
    const closed = new AbortController();
    onWaking(() => client.wake(), closed.signal);
    let welcomed = false;
    client.on("knocking", () => {
      this.phase.value = { name: "knocking", giveUp: () => client.close() };
    });
    client.on("welcome", (_, token) => {
      welcomed = true;
      keepIdentity(id, { token, name: entrance.name });
    });
    client.on("state", (state, cause) => {
      if (state !== "closed" || !cause) return;
      closed.abort();
      closeAllDialogs();
      if (cause.reason === "version" && reloadOutdated()) return;
      void (welcomed ? this.parted(translated(cause)) : this.turnedAway(translated(cause), entrance));
    });
    // If this fails, the listener above has shown why.
    client.connect().then(
      () => this.play(client, () => code.setTable(id, client, this.catalog, quality, closed.signal)),
      () => undefined,
    );
  }

  private async parted(cause: Bye): Promise<void> {
    if (cause.reason === "left" || cause.reason === "kicked") this.credentials.leave();
    // The room has let them go while they were away, and its door can say why.
    if (cause.reason === "expired" || cause.reason === "forbidden") await this.start();
    else this.phase.value = { name: "ended", cause };
  }

  private async turnedAway(cause: Bye, entrance: Entrance): Promise<void> {
    const { reason, message } = cause;
    if (reason === "unreachable" || reason === "unavailable") {
      await this.pause(reason === "unavailable" ? message : undefined);
      await this.join(entrance);
    } else if (reason === "seat" || reason === "expired") await this.start(message);
    else if (reason === "left" || (reason === "forbidden" && !entrance.knock))
      await this.start(reason === "left" ? undefined : message);
    else this.phase.value = { name: "ended", cause };
  }

  private play(client: Client, setTable: () => Table): void {
    const { id } = this;
    this.failures = 0;
    keepRoom(id, { name: client.replica.settings.name });
    const identity = tabIdentity(id);
    // The host may have put a number after their name.
    if (identity && client.me) keepIdentity(id, { ...identity, name: client.me.name });
    try {
      this.phase.value = { name: "playing", table: setTable() };
    } catch (error) {
      reportError(error);
      this.phase.value = { name: "undrawable", problem: messageOf(error) };
    }
  }

  private async pause(problem?: string): Promise<void> {
    this.phase.value = { name: "waiting", problem };
    const ms = Math.min(longestPauseMs, 500 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    const over = new AbortController();
    await new Promise<void>((resolve) => {
      setTimeout(resolve, ms);
      onWaking(resolve, over.signal);
    });
    over.abort();
  }

  /** Keeps asking for as long as the server does not answer. */
  private async load(): Promise<{ room: RoomInfo | undefined; problem?: string } | undefined> {
    this.phase.value = { name: this.quality ? "loading" : "undrawable" };
    while (this.quality) {
      try {
        return await this.ask();
      } catch (error) {
        if (!mayPass(error)) {
          const reason = error instanceof HttpError && error.status === 404 ? "not-found" : "unreachable";
          this.phase.value = { name: "ended", cause: { reason, message: messageOf(error) } };
          break;
        }
        await this.pause(error.status === 0 ? undefined : error.message);
      }
    }
    return undefined;
  }

  private async ask(): Promise<{ room: RoomInfo | undefined; problem?: string }> {
    const { id, credentials } = this;
    const problem = await credentials.redeemPass();
    const [first, prefabs] = await Promise.all([credentials.lookUp(), api.catalog()]);
    const room = (await credentials.borrow(first)) ? await credentials.lookUp() : first;
    // A browser does not fetch again a script that it once failed to get.
    if (this.failures > 0 && !(await this.code)) location.reload();
    this.catalog = new Map(prefabs.map((prefab) => [prefab.name, prefab]));
    document.title = `${builtIn(room?.settings.name) || t("Table")} · Baize`;
    if (room && keptRoom(id)) keepRoom(id, { name: room.settings.name });
    return { room, problem };
  }
}
