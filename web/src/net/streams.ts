import { type Ack, encodeInput } from "./codec";
import { MAX_INPUT_POSES } from "./generated/transport";
import { TICK_MS } from "./messages";
import type { Replica } from "./replica";
import { MARKER_KINDS, type MarkerKind } from "./scene";
import { copyPose, copyVec, identity, normalize, type Pose, samePose } from "./transform";

const POINTER_STREAM = MARKER_KINDS.indexOf("pointer");
/** The last pose goes this many times in all, so that it arrives even under heavy loss. */
const SENDS = 6;
const REPEAT_MS = 40;
/** How long an acknowledgement waits for a pose to ride with. */
const ACK_MS = 30;
/** That of a few moving poses waits longer: it would cost more than it saves, and the host repeats only resting ones. */
const LAZY_ACK_MS = 250;
const FEW_POSES = 8;

/** The key of the head, whose stream is the avatar's. */
const HEAD = -1;

const next = identity();

type StreamPose = Pose & { stream: number };

interface Outgoing {
  pose: Pose;
  sendsLeft: number;
}

export interface StreamsPort {
  now(): number;
  avatar(): string | undefined;
  ack(): Ack | undefined;
  send(datagram: Uint8Array): void;
}

/** The poses that this player sends. Call its methods as often as you like: at most 60 datagrams a second go out. */
export class Streams {
  /** By marker stream, or by entity id. */
  private readonly outgoing = new Map<number | string, Outgoing>();
  private markers = 0;
  private markerSendsLeft = 0;
  private seq = 0;
  private nextSlot = Number.NEGATIVE_INFINITY;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  /** The timer is set for the first free slot, so a further pose need not read the clock. */
  private soon = false;

  constructor(
    private readonly replica: Replica,
    private readonly port: StreamsPort,
  ) {
    replica.on("entityChanged", (entity, before) => {
      if (entity.stream === before.stream) return;
      // The host has placed the avatar, and the last pose may be in the space of another parent.
      if (entity.id === port.avatar()) this.outgoing.delete(HEAD);
      else if (entity.stream === undefined) this.drop(entity.id);
      else this.resend(this.outgoing.get(entity.id));
    });
    replica.on("entityCreated", (entity) => {
      if (entity.stream !== undefined) this.resend(this.outgoing.get(this.keyOf(entity.id)));
    });
    replica.on("entityDeleted", (entity) => this.drop(entity.id));
    replica.on("inSync", () => {
      for (const entry of this.outgoing.values()) this.resend(entry);
    });
  }

  /** Sends a held entity's world pose. Before the host has granted the grab, the newest is kept. */
  carry(id: string, pose: Pose): void {
    this.set(id, pose);
  }

  /** Forgets a carried pose. A release, or any other end of the hold, does so by itself. */
  drop(id: string): void {
    this.outgoing.delete(id);
  }

  /** Sends the head's pose, in the space of the avatar's parent. */
  head(pose: Pose): void {
    this.set(HEAD, pose);
  }

  /** Shows the pointer (in world space) or a hand (in the space of the avatar's parent); null hides it. */
  marker(kind: MarkerKind, pose: Pose | null): void {
    const stream = MARKER_KINDS.indexOf(kind);
    if (pose) {
      this.set(stream, pose);
      this.markers |= 1 << stream;
    } else if (this.outgoing.has(stream)) {
      this.outgoing.delete(stream);
      this.markers &= ~(1 << stream);
      this.markerSendsLeft = SENDS;
      this.sendSoon();
    }
  }

  /** @internal */
  acknowledge(poses: readonly { resting: boolean }[]): void {
    const prompt = poses.length > FEW_POSES || poses.some((pose) => pose.resting);
    this.sendBy(this.port.now() + (prompt ? ACK_MS : LAZY_ACK_MS));
  }

  /** @internal */
  ping(): void {
    this.send([], Math.floor(this.port.now()) >>> 0);
  }

  /** @internal */
  stop(): void {
    clearTimeout(this.timer);
    this.dueAt = Number.POSITIVE_INFINITY;
    this.soon = false;
  }

  private set(key: number | string, pose: Pose): void {
    const p = copyVec(next.position, pose.position);
    const q = normalize(next.rotation, pose.rotation);
    if (!Number.isFinite(p[0] + p[1] + p[2] + q[0] + q[1] + q[2] + q[3])) {
      throw new RangeError(
        `A pose needs finite numbers and a rotation that is not zero: ${JSON.stringify(pose)}`,
      );
    }
    const known = this.outgoing.get(key);
    if (known && samePose(known.pose, next)) return;
    if (known) {
      copyPose(known.pose, next);
      known.sendsLeft = SENDS;
    } else {
      this.outgoing.set(key, { pose: copyPose(identity(), next), sendsLeft: SENDS });
    }
    this.sendSoon();
  }

  private resend(entry: Outgoing | undefined): void {
    if (!entry) return;
    entry.sendsLeft = SENDS;
    this.sendSoon();
  }

  private sendSoon(): void {
    if (this.soon) return;
    this.soon = true;
    this.sendBy(this.nextSlot);
  }

  private sendBy(time: number): void {
    if (time >= this.dueAt) return;
    const now = this.port.now();
    if (Math.max(time, now) >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = Math.max(time, now);
    this.timer = setTimeout(this.flush, Math.trunc(this.dueAt - now));
  }

  private readonly flush = (): void => {
    const now = this.port.now();
    const poses: StreamPose[] = [];
    this.markerSendsLeft--;
    let more = this.markerSendsLeft > 0;
    for (const [key, entry] of this.outgoing) {
      const stream = this.streamOf(key);
      if (stream === undefined || entry.sendsLeft === 0) continue;
      poses.push({ stream, position: entry.pose.position, rotation: entry.pose.rotation });
      entry.sendsLeft--;
      more ||= entry.sendsLeft > 0;
    }
    // Half a tick of slack lets a 60 Hz display, whose frames come unevenly, send every frame at once.
    // A pointer alone pushes nothing, and others get it only with every second tick.
    const ticks = poses.every(({ stream }) => stream === POINTER_STREAM) ? 2 : 1;
    if (poses.length > 0) this.nextSlot = Math.max(this.nextSlot, now - TICK_MS / 2) + ticks * TICK_MS;
    this.dueAt = Number.POSITIVE_INFINITY;
    this.soon = false;
    do this.send(poses.splice(0, MAX_INPUT_POSES));
    while (poses.length > 0);
    if (more) this.sendBy(now + REPEAT_MS);
  };

  private send(poses: StreamPose[], ping?: number): void {
    this.seq = (this.seq + 1) & 0xffff;
    this.port.send(encodeInput({ seq: this.seq, ack: this.port.ack(), markers: this.markers, poses, ping }));
  }

  private keyOf(id: string): number | string {
    return id === this.port.avatar() ? HEAD : id;
  }

  private streamOf(key: number | string): number | undefined {
    const id = key === HEAD ? this.port.avatar() : key;
    return typeof id === "string" ? this.replica.entities.get(id)?.stream : id;
  }
}
