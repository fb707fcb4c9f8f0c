// The one way to hold a piece, for every device.
import type { Client, Entity, Motion, Pose, Replica, Result, Vec3 } from "../net";
import { Emitter } from "../net/emitter";
import { copyPose, identity } from "../net/transform";
import { ancestors, type Sight } from "../predict/gate";
import { predictGrab } from "../predict/grab";
import { isHiddenFrom } from "../predict/screens";
import { Gatherer } from "./batches";

/** What grips need of a table. */
export interface GripSource {
  readonly client: Pick<Client, "send" | "streams" | "replica">;
  readonly motion: Pick<Motion, "world" | "override" | "launch" | "glideBack" | "handOver">;
  readonly sight: Sight;
}

export interface Toss {
  /** Units a second. */
  velocity?: Vec3;
  /** Radians a second about each axis. */
  spin?: Vec3;
  /** False has the host take the pose as given, and not level, snap or stack the piece. */
  land?: boolean;
  /** True has the host put back the piece and all that the drag has moved. */
  cancel?: boolean;
}

export interface GripEvents {
  /** The host named another target, or allowed what was predicted to fail. `pose` is now that piece's. */
  retargeted: [];
  /** The grip holds nothing any more. `refusal` is the host's message, if it said no. */
  ended: [refusal: string | undefined];
}

/** A tied piece is let go this many radians from the hand, or after this many milliseconds if it is blocked. */
const [swungWithin, swingPatience] = [0.05, 1000];

function isTied(replica: Replica, id: string): boolean {
  const within = (end: string) => {
    const entity = replica.entities.get(end);
    return entity !== undefined && [entity, ...ancestors(replica, entity)].some((member) => member.id === id);
  };
  const rigid = [...replica.joints.values()].filter(({ kind }) => kind === "hinge" || kind === "fixed");
  return !replica.settings.editMode && rigid.some(({ a, b }) => within(a) || within(b));
}

/** One hand's hold on one piece. It can be moved and released before the host has answered. */
export class Grip extends Emitter<GripEvents> {
  /** The target's world pose. */
  readonly pose: Pose = identity();
  target: string;
  state: "asking" | "held" | "ended" = "asking";
  /** The hand is over a zone that is hidden from this player, and the piece waits outside it. */
  barred = false;
  /** False while the host is expected to refuse: the piece then stays where it is. */
  private hopeful: boolean;
  /** A piece on a hinge or a fixed joint is drawn where the host has it, or it would part from its partner. */
  private tied = false;
  /** A reconnection, which ends every hold, came while an answer was awaited. */
  private interrupted = false;
  /** The hand has opened, and the host is still swinging the piece after it. */
  private trailing = false;
  /** Until the hand moves it, `pose` is only where the piece was drawn, which may be from before a flip. */
  private moved = false;

  /** `latest` maps each piece to the last grip that took it, which alone may say where it is drawn. */
  constructor(
    private readonly source: GripSource,
    private readonly sender: Gatherer,
    private readonly latest: Map<string, Grip>,
    picked: Entity,
    escalate: boolean,
    private readonly refused: (message: string) => void,
  ) {
    super();
    const { target, refusal } = predictGrab(source.sight, picked, escalate);
    this.target = target.id;
    this.hopeful = refusal === undefined;
    this.take();
    void this.ask(picked.id, escalate);
  }

  /** Whether `move` moves the piece. */
  get moving(): boolean {
    return this.hopeful && this.state !== "ended" && !this.trailing;
  }

  /** Puts the target at a world pose, at once. */
  move(pose: Pose): void {
    if (!this.moving) return;
    const { replica } = this.source.client;
    const hideable = replica.zones.size > 0 && replica.entities.get(this.target)?.hand === undefined;
    this.barred = hideable && isHiddenFrom(replica, this.source.sight.actor.seat, pose.position);
    if (this.barred) return;
    copyPose(this.pose, pose);
    this.moved = true;
    if (!this.tied) this.source.motion.override(this.target, this.pose);
    this.source.client.streams.carry(this.target, this.pose);
  }

  /**
   * Lets go at `pose`, or where the piece is. The result is the host's, if there was anything to let go.
   * Until then the piece is drawn along `flight`, which has a pose for each tick.
   */
  async release(
    pose: Pose = this.pose,
    toss: Toss = {},
    flight?: Pose[],
  ): Promise<Result<"release"> | undefined> {
    if (this.trailing) return undefined;
    const { position, rotation } = copyPose(identity(), pose);
    const placed = this.moved || pose !== this.pose;
    if (placed) this.move(pose);
    // Landing leaves a tied piece where the host has it, which after a quick flick is far behind the hand.
    const lands = toss.land !== false && !toss.cancel && !toss.velocity;
    if (lands && this.moving && !this.sender.gathering && this.lags()) await this.trail();
    if (this.state === "ended") return undefined;
    const { target, hopeful, state } = this;
    this.end(undefined);
    if (!hopeful) return undefined;
    if (flight && !this.barred) this.source.motion.launch(target, flight);
    const release = {
      type: "release" as const,
      id: target,
      ...(placed && { position, rotation }),
      ...toss,
      // The host then keeps the piece out of a zone that is hidden from this player, and says so.
      confirmed: false,
      land: toss.land ?? true,
    };
    // Sent without waiting for the grab's answer, so that the host gets a next grab after it.
    let result = await this.sender.send(release);
    if (!result.ok && result.reason === "not-held" && this.interrupted && this.latest.get(target) === this) {
      void this.sender.send({ type: "grab", id: target, escalate: false });
      result = await this.sender.send(release);
    }
    if (!result.ok && state === "held" && result.reason !== "not-held") this.refused(result.message);
    this.giveUp(target, result.ok ? result.tick : undefined);
    return result;
  }

  /** Ends a hold that the host has ended (rule G8). */
  check(): void {
    if (this.state !== "held" || this.isHeld()) return;
    this.giveUp(this.target);
    this.end(undefined);
  }

  /** Takes the piece again after a reconnection, so that the hand can carry on. */
  resume(): void {
    this.interrupted = this.state !== "held";
    if (this.interrupted || this.isHeld()) return;
    this.state = "asking";
    this.source.client.streams.drop(this.target);
    void this.ask(this.target, false);
  }

  private lags(): boolean {
    const hosts = this.tied ? this.source.client.replica.world(this.target) : undefined;
    if (!hosts) return false;
    const dot = hosts.rotation.reduce((sum, part, n) => sum + part * this.pose.rotation[n], 0);
    return Math.abs(dot) < Math.cos(swungWithin / 2);
  }

  private async trail(): Promise<void> {
    this.trailing = true;
    const deadline = performance.now() + swingPatience;
    while (this.state !== "ended" && this.lags() && performance.now() < deadline)
      await new Promise((resolve) => setTimeout(resolve, 20));
  }

  private isHeld(): boolean {
    return this.source.client.replica.entities.get(this.target)?.heldBy === this.source.sight.actor.id;
  }

  private async ask(id: string, escalate: boolean): Promise<void> {
    this.answered(await this.sender.send({ type: "grab", id, escalate }));
  }

  private take(): void {
    const world = this.source.motion.world(this.target);
    if (world) copyPose(this.pose, world);
    this.moved = false;
    this.tied = isTied(this.source.client.replica, this.target);
    if (this.hopeful) this.latest.set(this.target, this);
  }

  private answered(result: Result<"grab">): void {
    const released = this.state === "ended";
    if (!result.ok) {
      this.giveUp(this.target);
      this.refused(result.message);
      if (!released) this.end(result.message);
      return;
    }
    const foreseen = this.hopeful && result.target === this.target;
    if (!foreseen) this.giveUp(this.target);
    const taken = this.latest.get(result.target)?.state;
    if (released) {
      const orphaned = !foreseen && (taken === undefined || taken === "ended");
      if (orphaned) void this.source.client.send({ type: "release", id: result.target, land: true });
      return;
    }
    this.state = "held";
    if (foreseen) {
      // The end of an earlier hold on the same piece makes the client forget the pose.
      if (this.moved) this.source.client.streams.carry(this.target, this.pose);
    } else {
      this.target = result.target;
      this.hopeful = true;
      this.take();
      this.emit("retargeted");
    }
    if (this.interrupted) this.resume();
    this.check();
  }

  /** Gives the drawing of a piece back to the host: from the tick of its release, or at once. */
  private giveUp(id: string, tick?: number): void {
    if (this.latest.get(id) !== this) return;
    this.latest.delete(id);
    this.source.client.streams.drop(id);
    if (tick === undefined) this.source.motion.glideBack(id);
    else this.source.motion.handOver(id, tick);
  }

  private end(refusal: string | undefined): void {
    this.state = "ended";
    this.emit("ended", refusal);
  }
}

/** All that this player holds. */
export class Grips extends Emitter<{ changed: [] }> {
  /** Those that have not ended, oldest first. */
  active: readonly Grip[] = [];
  private readonly latest = new Map<string, Grip>();
  private readonly sender: Gatherer;

  constructor(
    private readonly source: GripSource,
    private readonly refused: (message: string) => void,
  ) {
    super();
    this.sender = new Gatherer(source.client);
    source.client.replica.on("inSync", () => {
      for (const grip of this.latest.values()) grip.resume();
    });
    source.client.replica.on("updated", () => {
      for (const grip of this.active) grip.check();
    });
  }

  /** Sends the grabs and releases that `work` makes as one batch. */
  together<T>(work: () => T): T {
    return this.sender.together(work);
  }

  /** Takes what a grab of `picked` yields. It gives nothing if another grip has that already. */
  grab(picked: Entity, escalate = true): Grip | undefined {
    const { target } = predictGrab(this.source.sight, picked, escalate);
    if (this.has(target.id)) return undefined;
    const grip = new Grip(this.source, this.sender, this.latest, picked, escalate, this.refused);
    grip.on("retargeted", () => this.emit("changed"));
    grip.on("ended", () => {
      this.active = this.active.filter((other) => other !== grip);
      this.emit("changed");
    });
    this.active = [...this.active, grip];
    this.emit("changed");
    return grip;
  }

  /** Whether one of this player's hands is on an entity. It allocates nothing. */
  has(id: string): boolean {
    for (let i = 0; i < this.active.length; i++) if (this.active[i].target === id) return true;
    return false;
  }
}
