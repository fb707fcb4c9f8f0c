import { parseRoomLink } from "./address";
import { Clock } from "./clock";
import { Decoder } from "./codec";
import { Emitter } from "./emitter";
import { Heartbeat } from "./heartbeat";
import type { Intent, Result } from "./intents";
import { Link, type LinkOptions } from "./link";
import {
  type Bye,
  bye,
  type CallMessage,
  type Hello,
  type HostMessage,
  TICK_MS,
  type Transport,
  type Update,
  type Welcome,
} from "./messages";
import { type Detour, type PastResult, pastOf, type Seek } from "./past";
import { Replica } from "./replica";
import { Requests } from "./requests";
import type { Player } from "./scene";
import { Streams } from "./streams";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;
/** Only a client that has never been in the room gives up. */
const FIRST_TRIES = 3;
const LEAVE_MS = 3000;
const KNOCK_PAUSE_MS = 1500;

export interface ClientOptions extends Omit<Hello, "knock" | "gameEvents">, Omit<LinkOptions, "fellBack"> {
  /** Asks the owners of a closed room to be let in. `connect` then waits for their answer. */
  knock?: boolean | undefined;
  /** False spares the host the work of `gameEvent`, which then never comes. */
  gameEvents?: boolean | undefined;
  /** False ends the connection as `expired` if the room has let this player go. By default a new player joins. */
  rejoin?: boolean | undefined;
  /** Milliseconds; `performance.now` by default, which is the clock of animation frames. */
  now?: (() => number) | undefined;
}

export type ConnectionState = "connecting" | "connected" | "reconnecting" | "closed";

export interface ConnectionStats {
  transport: Transport | undefined;
  /** WebRTC was wanted and did not open. */
  fallback: boolean;
  /** Milliseconds. */
  roundTrip: number;
  /** The share of recent snapshots that never came, from 0 to 1. */
  loss: number;
  /** How far behind the newest snapshot others' motion is drawn, in milliseconds. */
  delay: number;
  /** Payload since the client was made. */
  bytesIn: number;
  bytesOut: number;
}

export interface ClientEvents {
  /** `connected` means in sync. `cause` says why a connection ended. */
  state: [state: ConnectionState, cause: Bye | undefined];
  /** Keep the token to come back as the same player. */
  welcome: [player: string, token: string];
  /** Repeats while no owner has answered the knock. */
  knocking: [];
  /** About once a second. */
  stats: [stats: ConnectionStats];
  snapshot: [tick: number];
  /** An intent of this client's has been accepted. */
  accepted: [intent: Intent];
  /** The answer to `offerCall`. */
  call: [answer: CallMessage];
}

/** Why `connect` failed. */
export class ConnectionError extends Error {
  readonly reason: Bye["reason"];

  constructor(cause: Bye) {
    super(cause.message);
    this.reason = cause.reason;
  }
}

/** A player in a room. It keeps its replica current, and reconnects by itself. */
export class Client extends Emitter<ClientEvents> {
  readonly replica = new Replica();
  readonly clock = new Clock();
  readonly streams: Streams;
  readonly stats: ConnectionStats = {
    transport: undefined,
    fallback: false,
    roundTrip: 0,
    loss: 0,
    delay: 0,
    bytesIn: 0,
    bytesOut: 0,
  };
  readonly now: () => number;
  state: ConnectionState = "closed";
  playerId: string | undefined;
  /** Takes the replica's place for as long as that is made to show something other than the present. */
  detour: Detour | undefined;

  private readonly socketUrl: string;
  private readonly hello: Hello;
  private readonly requests = new Requests();
  private readonly heartbeat: Heartbeat;
  private link: Link | undefined;
  private decoder = new Decoder();
  private counted = { received: 0, lost: 0 };
  private welcome: Welcome | undefined;
  private failures = 0;
  private leaving = false;
  /** Set by a WebRTC connection that opened, and then could not bring the first update. */
  private avoidWebRtc = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `link` is a room link or an owner link. Add listeners, then call `connect`. */
  constructor(
    link: string,
    private readonly options: ClientOptions,
  ) {
    super();
    const address = parseRoomLink(link);
    const { name, seat, spectate, device, token, previous, ownerToken = address.ownerToken } = options;
    const knock = options.knock ? crypto.getRandomValues(new Uint32Array(4)).join() : undefined;
    this.socketUrl = address.socketUrl;
    this.hello = {
      name,
      seat,
      spectate,
      device,
      token,
      previous,
      ownerToken,
      knock,
      takeOver: options.takeOver,
      gameEvents: options.gameEvents ?? true,
    };
    this.now = options.now ?? (() => performance.now());
    this.streams = new Streams(this.replica, {
      now: this.now,
      avatar: () => this.me?.avatar,
      ack: () => this.decoder.ack(),
      send: (datagram) => {
        if (this.link?.transport) this.link.sendDatagram(datagram);
      },
    });
    this.heartbeat = new Heartbeat(
      () => this.streams.ping(),
      () => this.ended(bye("unreachable", "The server has gone silent.", true)),
    );
  }

  get me(): Player | undefined {
    return this.playerId === undefined ? undefined : this.replica.players.get(this.playerId);
  }

  /** The size of the largest intent that the host takes. */
  get maxIntentBytes(): number {
    return this.welcome?.maxIntentBytes || Number.POSITIVE_INFINITY;
  }

  /** Reconnects with another owner token from now on, as after the owner link is replaced. */
  useOwnerToken(token: string): void {
    this.hello.ownerToken = token;
  }

  /** The clock that all peers share, for `layerTime`: the host's, in Unix milliseconds. */
  time(now = this.now()): number {
    return this.clock.hostTime(now) + this.stats.roundTrip / 2;
  }

  /** Resolves once in sync, or rejects with a `ConnectionError`. */
  connect(): Promise<void> {
    if (this.state === "connected") return Promise.resolve();
    const connected = new Promise<void>((resolve, reject) => {
      const stop = this.on("state", (state, cause) => {
        if (state === "connected") resolve();
        else if (state === "closed" && cause) reject(new ConnectionError(cause));
        else return;
        stop();
      });
    });
    if (this.state === "closed") {
      this.failures = 0;
      this.leaving = false;
      this.dial();
      this.enter("connecting", undefined);
    }
    return connected;
  }

  /** Asks for a change. The replica shows its effects by the time that this resolves; it never rejects. */
  send<Type extends Intent["type"]>(typed: Intent & { type: Type }): Promise<Result<Type>> {
    const intent: Intent = typed;
    const message = this.detour?.forbids(intent);
    if (message) return Promise.resolve({ ok: false, reason: "forbidden", message, tick: 0 });
    if (intent.type === "release") this.streams.drop(intent.id);
    if (intent.type === "device") this.hello.device = intent.device ?? this.hello.device;
    const result = this.requests.intent(intent);
    if (intent.type === "grab") void result.then(() => this.dropUnheld(intent.id));
    void result.then(({ ok }) => ok && this.emit("accepted", intent));
    if (this.state === "closed") this.requests.abandon("You are not connected to the room.");
    return result as Promise<Result<Type>>;
  }

  /**
   * Resolves once the replica holds every earlier change; with `settle`, also every resting pose.
   * False means that the table did not come to rest in 15 s, or that the client has closed.
   */
  sync(settle = false): Promise<boolean> {
    return this.state === "closed" ? Promise.resolve(false) : this.requests.barrier(settle);
  }

  /** Offers the host a connection for voice. `Voice` does this for you. */
  offerCall(seq: number, sdp: string): void {
    if (this.state === "connected") this.link?.send({ type: "call", seq, sdp });
  }

  /** Reads the table as this player may see it at an earlier time. It changes nothing, and never rejects. */
  async past(seek: Seek): Promise<PastResult> {
    const reply = this.requests.seek({ ...seek, at: Math.floor(seek.at) });
    if (this.state === "closed") this.requests.abandon("You are not connected to the room.");
    return pastOf(await reply);
  }

  /**
   * Call this when the device has woken or its network has changed. A connection that has died is then
   * noticed in about half a second, and one that is being sought is tried at once.
   */
  wake(): void {
    if (this.state === "connected") this.heartbeat.doubt();
    else if (this.state === "reconnecting" && !this.link?.transport) {
      clearTimeout(this.timer);
      this.link?.close();
      this.failures = 0;
      this.dial();
    }
  }

  /** Gives up the seat, and resolves when the host has confirmed it or 3 s have passed. */
  async leave(): Promise<void> {
    if (this.state === "connected") {
      this.leaving = true;
      this.link?.send({ type: "leave" });
      this.timer = setTimeout(() => this.close(), LEAVE_MS);
      await new Promise<void>((resolve) => {
        const stop = this.on("state", () => {
          stop();
          resolve();
        });
      });
    }
    this.close();
  }

  /** Disconnects and keeps the seat for ten minutes. The token resumes this player. */
  close(): void {
    if (this.state !== "closed") this.ended(bye("left", "You have left the room."));
  }

  private dropUnheld(id: string): void {
    if (this.replica.entities.get(id)?.stream === undefined) this.streams.drop(id);
  }

  private dial(): void {
    this.replica.restart();
    this.decoder = new Decoder();
    this.counted = { received: 0, lost: 0 };
    const avoid = this.avoidWebRtc && this.options.transport !== "webrtc";
    const options: LinkOptions = avoid
      ? { ...this.options, transport: "websocket" }
      : { ...this.options, fellBack: this.stats.fallback };
    this.link = new Link(this.socketUrl, this.hello, options, {
      started: (transport) => {
        this.stats.transport = transport;
        this.stats.fallback = transport === "websocket" && this.options.transport !== "websocket";
        this.heartbeat.start();
      },
      message: (message) => this.receive(message),
      datagram: (data) => this.receiveDatagram(data),
      traffic: (received, sent) => {
        this.stats.bytesIn += received;
        this.stats.bytesOut += sent;
        if (received > 0) this.heartbeat.heard();
      },
      ended: (cause) => this.ended(cause),
    });
  }

  private receive(message: Exclude<HostMessage, Bye>): void {
    if (message.type === "update") this.update(message);
    else if (message.type === "result") this.requests.answerIntent(message.seq, message.tick, message.result);
    else if (message.type === "barrier") this.requests.answerBarrier(message.seq, message.ok);
    else if (message.type === "call") this.emit("call", message);
    else if (message.type === "past") this.requests.answerSeek(message);
    else if (message.type === "welcome") {
      this.welcome = message;
      this.playerId = message.player;
      this.hello.token = message.token;
      this.hello.knock = undefined;
      this.hello.takeOver = undefined;
      this.emit("welcome", message.player, message.token);
    }
  }

  private update(update: Update): void {
    const { link, welcome } = this;
    const first = this.state !== "connected";
    if (first) this.clock.restart(update.tick, this.now());
    if (update.time !== undefined) this.clock.epoch = update.time - update.tick * TICK_MS;
    (this.detour ?? this.replica).apply(update);
    if (!first || !link || !welcome || link !== this.link) return;
    this.failures = 0;
    link.send({ type: "ready" });
    this.requests.resume(welcome, (request) => link.send(request));
    this.enter("connected", undefined);
  }

  private receiveDatagram(data: Uint8Array): void {
    const datagram = this.decoder.decode(data);
    const now = this.now();
    if (datagram.kind === "pong") {
      this.clock.observe(datagram.tick, now);
      this.heartbeat.pong((Math.floor(now) - datagram.sent) >>> 0);
      this.measure();
      return;
    }
    const replica = this.detour ?? this.replica;
    const onlyPointers = datagram.poses.every(({ handle }) => replica.isPointer(handle));
    this.clock.observeSnapshot(datagram.tick, now, onlyPointers);
    this.streams.acknowledge(datagram.poses);
    for (const pose of datagram.poses) replica.move(pose.handle, pose, datagram.tick, pose.resting);
    this.emit("snapshot", datagram.tick);
  }

  private measure(): void {
    const { stats, counted, decoder } = this;
    const lost = Math.max(0, decoder.lost - counted.lost);
    const total = lost + decoder.received - counted.received;
    // A second of snapshots weighs a third; while nothing moves the figure stands.
    if (total > 0) stats.loss += (lost / total - stats.loss) * (total / (total + 60));
    this.counted = { received: decoder.received, lost: decoder.lost };
    stats.roundTrip = this.heartbeat.roundTrip;
    stats.delay = this.clock.delay;
    this.emit("stats", stats);
  }

  private ended(cause: Bye): void {
    clearTimeout(this.timer);
    this.avoidWebRtc =
      this.link?.transport === "webrtc" && this.state !== "connected" && cause.reason === "unreachable";
    this.link?.close();
    this.link = undefined;
    this.heartbeat.stop();
    this.streams.stop();
    this.requests.pause();

    if (cause.reason === "knocking") {
      this.failures = 0;
      this.timer = setTimeout(() => this.dial(), KNOCK_PAUSE_MS);
      this.emit("knocking");
      return;
    }
    const expired = cause.reason === "expired" && this.hello.token !== undefined;
    if (expired || cause.reason === "kicked") {
      this.hello.previous = this.hello.token;
      this.hello.token = undefined;
    }
    const joining = this.state === "connecting";
    const retry =
      (expired && this.options.rejoin !== false) ||
      (cause.retry && !(joining && this.failures + 1 >= FIRST_TRIES));
    if (!retry || this.leaving) {
      this.requests.abandon(cause.message);
      this.enter("closed", cause);
      return;
    }
    // Jitter keeps a room's players from all returning in the same instant.
    const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.failures) * (0.5 + Math.random() / 2);
    this.failures++;
    this.timer = setTimeout(() => this.dial(), pause);
    if (this.state === "connected") this.enter("reconnecting", cause);
  }

  private enter(state: ConnectionState, cause: Bye | undefined): void {
    this.state = state;
    this.emit("state", state, cause);
  }
}
