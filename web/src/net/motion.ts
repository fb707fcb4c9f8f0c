import type { Clock } from "./clock";
import { Emitter } from "./emitter";
import { Flight } from "./flight";
import { Glide, type Step } from "./glide";
import type { Placing, Replica } from "./replica";
import type { Entity, Marker } from "./scene";
import { Track } from "./track";
import {
  compose,
  copyPose,
  copyTransform,
  identity,
  localize,
  localizePose,
  type Pose,
  samePose,
  sameVec,
  type Transform,
} from "./transform";

/** A body that is drawn ahead of the others falls back by this share of the time that passes. */
const FALLING_BACK = 0.3;

const ROOT = identity();
const composed = identity();

/** An entity or a marker as it is drawn. The object lasts as long as its id. */
export interface Drawn {
  readonly id: string;
  readonly marker: boolean;
  /** Written in place by each frame. */
  readonly world: Transform;
}

class Node implements Drawn {
  readonly world = identity();
  readonly local = identity();
  readonly glide = new Glide();
  readonly children: Node[] = [];
  readonly track: Track;
  parent: Node | undefined;
  /** The world pose that the local player gives it, and the tick at which the host takes over. */
  override: Pose | undefined;
  handOverAt: number | undefined;
  /** What moves the override, once the local player has thrown it. */
  flight: Flight | undefined;
  /** The ticks by which it is drawn ahead of the others, since its flight set off before the host's. */
  lead = 0;
  placedAt = 0;

  /** Its place in the list of what moves, or -1. */
  slot = -1;
  /** When it joined that list; infinite until a frame or a correction needs to know. */
  wokeAt = Number.POSITIVE_INFINITY;
  /** Not yet listed by any frame. */
  fresh = true;
  /** Has more to do after this frame. */
  busy = false;

  constructor(
    readonly id: string,
    readonly marker: boolean,
    readonly target: Transform,
    tick: number,
  ) {
    this.track = new Track(target, tick);
  }
}

/** What `Motion` needs of a client. */
export interface MotionSource {
  readonly replica: Replica;
  readonly clock: Clock;
  /** Milliseconds, on the clock that `frame` is given. */
  now(): number;
}

/**
 * Where everything is drawn: the replica's poses, interpolated a little behind the host. It emits
 * `wake` when it needs a frame, after the last one said that it needed no more.
 */
export class Motion extends Emitter<{ wake: [] }> {
  /** The first `changedCount` are those whose world transform the last frame changed, or first drew. */
  readonly changed: Drawn[] = [];
  changedCount = 0;

  private readonly entities = new Map<string, Node>();
  private readonly markers = new Map<string, Node>();
  // Counted by hand, because an array that shrinks gives up its storage.
  private readonly moving: Node[] = [];
  private movingCount = 0;
  private readonly step: Step = { from: 0, to: 0, milliseconds: 0 };
  /** The same, with one body's lead. */
  private readonly own: Step = { from: 0, to: 0, milliseconds: 0 };
  private frameAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly source: MotionSource) {
    super();
    const { replica } = source;
    const adopt = (body: Entity | Marker): void => {
      if (this.nodesOf(body).has(body.id)) return;
      const parent = replica.parentOf(body);
      if (parent) adopt(parent);
      this.place(body, { tick: 0, jump: true, reset: true, was: undefined });
    };
    for (const body of [...replica.entities.values(), ...replica.markers.values()]) adopt(body);

    replica.on("placed", (body, placing) => this.place(body, placing));
    replica.on("moved", (body, tick, resting) => {
      const node = this.nodesOf(body).get(body.id);
      if (!node) return;
      const added = node.track.add(body.local, tick, resting);
      if (added) this.correct(node);
    });
    replica.on("entityChanged", (entity) => {
      const node = this.entities.get(entity.id);
      if (node && !sameVec(node.local.scale, entity.local.scale)) this.wake(node);
    });
    replica.on("entityDeleted", (entity) => this.remove(entity));
    replica.on("markerDeleted", (marker) => this.remove(marker));
  }

  /** An entity's world transform as of the last frame. The object lasts as long as the entity. */
  world(id: string): Transform | undefined {
    return this.entities.get(id)?.world;
  }

  markerWorld(id: string): Transform | undefined {
    return this.markers.get(id)?.world;
  }

  /** Draws an entity at this world pose, with its children following, until it is let go. */
  override(id: string, pose: Pose): void {
    const node = this.entities.get(id);
    if (!node) return;
    node.override = copyPose(node.override ?? identity(), pose);
    node.handOverAt = undefined;
    node.flight = undefined;
    node.lead = 0;
    // Nothing fades under an override, so the clock, which allocates, need not be read.
    this.enlist(node);
  }

  /** Moves an override along a throw's world poses, one a tick and 25 at most, until `handOver` blends it into the host's. */
  launch(id: string, poses: readonly Pose[]): void {
    const node = this.entities.get(id);
    if (!node?.override || poses.length < 2) return;
    node.flight = new Flight(poses);
    node.wokeAt = this.source.now();
    this.enlist(node);
  }

  /** Ends an override at once, as after a refusal: the entity glides to where the host has it. */
  glideBack(id: string): void {
    const node = this.entities.get(id);
    if (!node?.override) return;
    node.track.dropBefore(Number.POSITIVE_INFINITY);
    this.endOverride(node);
  }

  /** Ends an override with the host's motion from `tick` on, which is that of the release's result. */
  handOver(id: string, tick: number): void {
    const node = this.entities.get(id);
    if (!node?.override) return;
    node.handOverAt = tick;
    this.wake(node);
  }

  /**
   * Moves everything to its place at `now`, fills `changed`, and says whether another frame is
   * needed. It visits only what moves, and their descendants.
   */
  frame(now: number): boolean {
    const { step, moving } = this;
    step.from = step.to;
    this.source.clock.advance(now);
    step.to = this.source.clock.drawnTick;
    step.from = Math.min(step.from, step.to);
    for (let index = 0; index < this.movingCount; index++) {
      const node = moving[index] as Node;
      if (node.wokeAt === Number.POSITIVE_INFINITY) node.wokeAt = now;
      step.milliseconds = Math.max(0, now - Math.max(this.frameAt, node.wokeAt));
      this.advance(node);
    }
    this.frameAt = now;

    this.changedCount = 0;
    for (let index = 0; index < this.movingCount; index++) {
      const node = moving[index] as Node;
      let above = node.parent;
      while (above && above.slot < 0) above = above.parent;
      if (!above) this.draw(node);
    }
    for (let index = this.movingCount - 1; index >= 0; index--) {
      const node = moving[index] as Node;
      if (!node.busy) this.rest(node);
    }
    return this.movingCount > 0;
  }

  private advance(node: Node): void {
    const { track, handOverAt } = node;
    const { step, own } = this;
    if (node.flight) this.fly(node, node.flight);
    else if (handOverAt !== undefined) {
      // Until the host has said where the released piece went, its poses are the drag's, and older.
      const told = track.newest.tick > handOverAt || node.placedAt >= handOverAt;
      if (told || this.step.to > handOverAt) this.endRelease(node, handOverAt);
    }
    own.milliseconds = step.milliseconds;
    own.from = step.from + node.lead;
    node.lead = Math.max(0, node.lead - FALLING_BACK * (step.to - step.from));
    own.to = step.to + node.lead;
    const expired = track.expire(own);
    if (expired || node.override) node.glide.stale = true;
    const gliding = node.glide.advance(node.local, track, node.target.scale, own);
    node.busy = node.override
      ? node.handOverAt !== undefined ||
        node.flight !== undefined ||
        !sameVec(node.local.scale, node.target.scale)
      : gliding || node.lead > 0 || !track.endsBy(own);
  }

  /** Goes on with a flight, or joins the host's at the same moment of the throw once that is known, or differs. */
  private fly(node: Node, flight: Flight): void {
    const { handOverAt, track } = node;
    if (handOverAt !== undefined) {
      const reached = handOverAt + flight.pose.tick;
      const { newest } = track;
      const astray = newest.tick > handOverAt && flight.belies(newest, newest.tick - handOverAt);
      if (astray || newest.tick > reached || this.step.from > reached) {
        this.endRelease(node, handOverAt);
        node.lead = Math.max(0, Math.min(reached, newest.tick) - this.step.from);
        return;
      }
    }
    flight.advance(this.step);
    if (node.override) copyPose(node.override, flight.pose);
  }

  private draw(node: Node): void {
    const above = node.parent?.world ?? ROOT;
    if (node.override) localizePose(node.local, above, node.override);
    compose(composed, above, node.local);
    if (node.fresh || !samePose(composed, node.world) || !sameVec(composed.scale, node.world.scale)) {
      node.fresh = false;
      copyTransform(node.world, composed);
      this.changed[this.changedCount++] = node;
    }
    for (let index = 0; index < node.children.length; index++) this.draw(node.children[index] as Node);
  }

  private place(body: Entity | Marker, { tick, jump, reset, was }: Placing): void {
    const nodes = this.nodesOf(body);
    const known = nodes.get(body.id);
    const node = known ?? new Node(body.id, nodes === this.markers, body.local, tick);
    const shown = known ?? (was === undefined ? undefined : nodes.get(was));
    const parent = body.parent === undefined ? undefined : this.entities.get(body.parent);
    const relinked = node.parent !== parent;
    this.source.clock.advance(this.source.now());
    const { drawnTick } = this.source.clock;
    nodes.set(body.id, node);
    if (relinked) this.link(node, parent);
    node.placedAt = tick;
    if (reset && node.handOverAt !== undefined && !(node.flight && tick <= node.handOverAt))
      this.endOverride(node);

    if (!shown || jump) {
      node.track.reset(body.local, tick);
      node.glide.clear();
      copyTransform(node.local, body.local);
      if (!known) compose(node.world, parent?.world ?? ROOT, node.local);
      this.wake(node);
      return;
    }
    if (relinked || !known)
      localize(node.local, parent?.world ?? ROOT, copyTransform(node.world, shown.world));
    if (relinked && !reset && tick > drawnTick + 1) {
      // The parents are drawn in the past, where the link does not hold yet. Closing the gap evenly
      // until then is exact while the two move steadily.
      node.track.reset(node.local, drawnTick);
      node.track.push(body.local, tick, true);
    } else if (!relinked && !reset && node.track.newest.tick > drawnTick) {
      node.track.endAt(body.local, tick);
    } else {
      node.track.reset(body.local, tick);
    }
    this.correct(node);
  }

  /** A snapshot of the release's own tick may still have the drag's pose, far behind a quick drop. */
  private endRelease(node: Node, tick: number): void {
    node.track.startAt(node.placedAt >= tick ? tick : tick + 1);
    this.endOverride(node);
  }

  private endOverride(node: Node): void {
    if (node.override) localizePose(node.local, node.parent?.world ?? ROOT, node.override);
    node.override = undefined;
    node.handOverAt = undefined;
    node.flight = undefined;
    this.correct(node);
  }

  private remove(body: Entity | Marker): void {
    const node = this.nodesOf(body).get(body.id);
    if (!node) return;
    this.nodesOf(body).delete(body.id);
    this.link(node, undefined);
    if (node.slot >= 0) this.rest(node);
  }

  private link(node: Node, parent: Node | undefined): void {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    node.parent = parent;
    parent?.children.push(node);
  }

  private correct(node: Node): void {
    node.glide.stale = true;
    this.wake(node);
  }

  private wake(node: Node): void {
    if (node.wokeAt === Number.POSITIVE_INFINITY) node.wokeAt = this.source.now();
    this.enlist(node);
  }

  private enlist(node: Node): void {
    if (node.slot >= 0) return;
    node.slot = this.movingCount++;
    this.moving[node.slot] = node;
    if (this.movingCount === 1) this.emit("wake");
  }

  private rest(node: Node): void {
    const last = this.moving[--this.movingCount] as Node;
    this.moving[node.slot] = last;
    last.slot = node.slot;
    node.slot = -1;
    node.wokeAt = Number.POSITIVE_INFINITY;
  }

  private nodesOf(body: Entity | Marker): Map<string, Node> {
    return "prefab" in body ? this.entities : this.markers;
  }
}
