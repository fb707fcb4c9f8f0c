import { missedTriggers } from "./animation";
import { withPoses } from "./codec";
import { Emitter } from "./emitter";
import type { GameEvent } from "./game-events";
import { MAX_EARLY_POSES } from "./generated/transport";
import { applyLog } from "./log";
import type {
  EntityRecord,
  MarkerRecord,
  RecordKind,
  Records,
  SingleKind,
  SingleRecords,
  Update,
} from "./messages";
import { type Change, merge, RecordStore, sameData } from "./records";
import type { Entity, LogLine, Marker, Player, RoomEvent, Settings, Zone } from "./scene";
import {
  compose,
  copyPose,
  copyTransform,
  copyVec,
  identity,
  type Pose,
  sameVec,
  type Transform,
} from "./transform";

const IDENTITY = identity();
/** A piece that is within these of where it was, in units and radians, has not moved. */
const SAME_PLACE = 0.01;
const SAME_TURN = 0.02;

/** How an entity or marker came by a pose in an update. */
export interface Placing {
  tick: number;
  /** A teleport, which is not blended in. */
  jump: boolean;
  /** The host's clock has started anew. */
  reset: boolean;
  /** The id under which the same piece was known. */
  was: string | undefined;
}

/** An update's events come after all of it is applied, a parent's before its children's. */
export interface ReplicaEvents {
  /** The replica holds the whole state: after joining, and after each reconnection. */
  inSync: [];
  /** Follows the other events of each update. */
  updated: [];
  playerJoined: [player: Player];
  playerChanged: [player: Player, before: Player];
  playerLeft: [player: Player];
  /** `was` is the id under which the same piece was known; its deletion is told next. */
  entityCreated: [entity: Entity, was: string | undefined];
  /** Motion is no change. `before` has the transform that the entity had until this update. */
  entityChanged: [entity: Entity, before: Entity];
  entityDeleted: [entity: Entity];
  parentChanged: [entity: Entity, before: string | undefined];
  ownerChanged: [entity: Entity, before: string | undefined];
  markerCreated: [marker: Marker];
  markerDeleted: [marker: Marker];
  /** `before` is missing on joining. */
  settingsChanged: [settings: Settings, before: Settings | undefined];
  zoneCreated: [zone: Zone];
  zoneChanged: [zone: Zone, before: Zone];
  zoneDeleted: [zone: Zone];
  /** Records of this kind came, changed or went. It is told for every kind that `records` or `single` gives. */
  recordsChanged: [kind: RecordKind | SingleKind];
  zonesChanged: [];
  jointsChanged: [];
  /** An animation's trigger is the one named `trigger`, with `entity` and `data.name`. */
  roomEvent: [event: RoomEvent];
  log: [line: LogLine];
  /** What happened in the game. Those that are missed between two connections are not made up for. */
  gameEvent: [event: GameEvent];
  /** An update gave it a pose. Comes before the update's other events. */
  placed: [body: Entity | Marker, placing: Placing];
  /** A snapshot gave it a pose. */
  moved: [body: Entity | Marker, tick: number, resting: boolean];
}

interface Slot {
  body: Entity | Marker;
  handle: number;
  /** Of the newest snapshot that named the handle. */
  tick: number | undefined;
}

/** This player's copy of the room. It does no I/O. */
export class Replica extends Emitter<ReplicaEvents> {
  private readonly store = new RecordStore();

  readonly entities = new Map<string, Entity>();
  readonly markers = new Map<string, Marker>();
  readonly players = this.store.of("players");
  readonly zones = this.store.of("zones");
  readonly joints = this.store.of("joints");
  /** The newest lines, oldest first. */
  readonly log: LogLine[] = [];
  /** Whether the host has earlier lines, which the intent `wholeLog` brings. */
  moreLog = false;
  settings: Settings = { name: "", table: {}, seats: [] };

  private readonly families = new Map<string, Set<string>>();
  private readonly slots = new Map<Transform, Slot>();
  private readonly handles = new Map<number, Slot>();
  private readonly early = new Map<number, Pose & { tick: number; resting: boolean }>();
  private highestHandle = 0;

  /** The records of one kind, by id, such as `records("zones")`. The map stays current. */
  records<Kind extends RecordKind>(kind: Kind): ReadonlyMap<string, Records[Kind]> {
    return this.store.of(kind);
  }

  /** The record of a kind that has one at most. */
  single<Kind extends SingleKind>(kind: Kind): SingleRecords[Kind] | undefined {
    return this.store.single(kind);
  }

  /** The entities directly under one. */
  *children(id: string): Generator<Entity> {
    for (const child of this.families.get(id) ?? []) {
      const entity = this.entities.get(child);
      if (entity) yield entity;
    }
  }

  parentOf(body: Entity | Marker): Entity | undefined {
    return body.parent === undefined ? undefined : this.entities.get(body.parent);
  }

  /** The host's newest world transform of an entity. */
  world(id: string, out: Transform = identity()): Transform | undefined {
    const entity = this.entities.get(id);
    if (!entity) return undefined;
    const above = entity.parent === undefined ? undefined : this.world(entity.parent, out);
    return above ? compose(out, above, entity.local) : copyTransform(out, entity.local);
  }

  /** Forgets the handles of a connection that has ended. The state stays until the next reset. */
  restart(): void {
    this.slots.clear();
    this.handles.clear();
    this.early.clear();
    this.highestHandle = 0;
  }

  /** The number under which the host sends a body's poses. */
  handleOf(body: Entity | Marker): number | undefined {
    return this.slots.get(body.local)?.handle;
  }

  isPointer(handle: number): boolean {
    const body = this.handles.get(handle)?.body;
    return body !== undefined && "player" in body && body.kind === "pointer";
  }

  /** Takes over a connection's poses from a replica whose handles this one has been given. */
  followOn(other: Replica): void {
    this.highestHandle = other.highestHandle;
    for (const [handle, slot] of this.handles) slot.tick = other.handles.get(handle)?.tick;
    for (const [handle, pose] of other.early) this.early.set(handle, pose);
  }

  /** Takes one pose of a snapshot. */
  move(handle: number, pose: Pose, tick: number, resting: boolean): void {
    const slot = this.handles.get(handle);
    if (slot) {
      if (slot.tick !== undefined && tick < slot.tick) return;
      slot.tick = tick;
      copyPose(slot.body.local, pose);
      this.emit("moved", slot.body, tick, resting);
    } else if (handle > this.highestHandle) {
      const kept = this.early.get(handle);
      if (kept ? tick < kept.tick : this.early.size >= MAX_EARLY_POSES) return;
      this.early.set(handle, { position: [...pose.position], rotation: [...pose.rotation], tick, resting });
    }
  }

  apply(update: Update): void {
    const { tick, reset = false, removed = {} } = update;
    const placed: [Entity | Marker, Placing][] = [];
    if (reset) {
      this.slots.clear();
      this.handles.clear();
      this.highestHandle = 0;
    }

    const told: [change: Change<Entity>, was: string | undefined][] = [];
    const entities = merge(
      this.entities,
      reset,
      removed.entities,
      withPoses(update.entities, update.poses),
      (record, before, index) => {
        const handle = record.h ?? (reset ? index + 1 : undefined);
        const earlier = before && { ...before, local: copyTransform(identity(), before.local) };
        const entity = this.putEntity(record, before, handle, reset);
        if (!earlier || entity !== before || !samePlace(entity.local, earlier.local))
          told.push([{ now: entity, before: earlier }, record.was]);
        if (handle !== undefined)
          placed.push([entity, { tick, reset, jump: record.jump ?? false, was: record.was }]);
        return entity;
      },
    );
    const markers = merge(this.markers, reset, removed.markers, update.markers, (record, before) => {
      const marker = this.putMarker(record, before);
      placed.push([marker, { tick, reset, jump: false, was: undefined }]);
      return marker;
    });
    for (const entity of entities.gone) this.unlink(entity);
    for (const body of [...entities.gone, ...markers.gone]) this.unbind(body);
    const changed = this.store.apply(update);
    const [settings] = changed.settings?.changes ?? [];
    this.settings = settings?.now ?? this.settings;
    const lines = applyLog(this.log, update);
    if (reset || update.wholeLog) this.moreLog = update.moreLog ?? false;

    for (const [body, placing] of placed) this.emit("placed", body, placing);
    this.applyEarlyPoses();
    if (settings) this.emit("settingsChanged", settings.now, settings.before);
    for (const { now, before } of changed.players?.changes ?? []) {
      if (before) this.emit("playerChanged", now, before);
      else this.emit("playerJoined", now);
    }
    for (const [change, was] of told) this.tellEntity(change, was);
    for (const { now, before } of markers.changes) if (!before) this.emit("markerCreated", now);
    for (const marker of markers.gone) this.emit("markerDeleted", marker);
    for (const entity of entities.gone) this.emit("entityDeleted", entity);
    for (const player of changed.players?.gone ?? []) this.emit("playerLeft", player);
    for (const { now, before } of changed.zones?.changes ?? []) {
      if (before) this.emit("zoneChanged", now, before);
      else this.emit("zoneCreated", now);
    }
    for (const zone of changed.zones?.gone ?? []) this.emit("zoneDeleted", zone);
    if (changed.zones) this.emit("zonesChanged");
    if (changed.joints) this.emit("jointsChanged");
    for (const kind of Object.keys(changed) as (RecordKind | SingleKind)[]) this.emit("recordsChanged", kind);
    for (const line of lines) this.emit("log", line);
    for (const event of update.events ?? []) this.emit("roomEvent", event);
    for (const event of update.gameEvents ?? []) this.emit("gameEvent", event);
    if (reset) {
      for (const change of entities.changes) this.tellMissedTriggers(change);
      this.emit("inSync");
    }
    this.emit("updated");
  }

  /** An entity that a reset only repeats stays the same object. */
  private putEntity(
    record: EntityRecord,
    before: Entity | undefined,
    handle: number | undefined,
    reset: boolean,
  ): Entity {
    const { h: _h, jump: _jump, was: _was, position, rotation, scale, ...view } = record;
    const given: Entity = { ...view, local: before?.local ?? identity() };
    const entity = reset && before && sameData(given, before) ? before : given;
    copyVec(entity.local.scale, scale ?? IDENTITY.scale);
    if (handle !== undefined) {
      copyPose(entity.local, {
        position: position ?? IDENTITY.position,
        rotation: rotation ?? IDENTITY.rotation,
      });
    }
    this.bind(entity, handle);
    if (before) this.unlink(before);
    if (entity.parent !== undefined) {
      this.families.set(
        entity.parent,
        (this.families.get(entity.parent) ?? new Set<string>()).add(entity.id),
      );
    }
    return entity;
  }

  private putMarker(record: MarkerRecord, before: Marker | undefined): Marker {
    const { h, position, rotation, ...view } = record;
    const marker = { ...view, local: copyPose(before?.local ?? identity(), { position, rotation }) };
    this.bind(marker, h);
    return marker;
  }

  private bind(body: Entity | Marker, handle: number | undefined): void {
    const kept = this.slots.get(body.local);
    if (handle === undefined) {
      if (kept) kept.body = body;
      return;
    }
    this.unbind(body);
    const slot = { body, handle, tick: undefined };
    this.slots.set(body.local, slot);
    this.handles.set(handle, slot);
    this.highestHandle = Math.max(this.highestHandle, handle);
  }

  private unbind(body: Entity | Marker): void {
    const slot = this.slots.get(body.local);
    if (slot) this.handles.delete(slot.handle);
    this.slots.delete(body.local);
  }

  private unlink(entity: Entity): void {
    if (entity.parent === undefined) return;
    const family = this.families.get(entity.parent);
    family?.delete(entity.id);
    if (family?.size === 0) this.families.delete(entity.parent);
  }

  private applyEarlyPoses(): void {
    for (const [handle, pose] of this.early) {
      if (handle > this.highestHandle) continue;
      this.early.delete(handle);
      this.move(handle, pose, pose.tick, pose.resting);
    }
  }

  private tellMissedTriggers({ now, before }: Change<Entity>): void {
    if (!before) return;
    for (const name of missedTriggers(before.animation, now.animation))
      this.emit("roomEvent", { name: "trigger", entity: now.id, data: { name } });
  }

  private tellEntity({ now, before }: Change<Entity>, was: string | undefined): void {
    if (!before) {
      this.emit("entityCreated", now, was);
      return;
    }
    this.emit("entityChanged", now, before);
    if (now.parent !== before.parent) this.emit("parentChanged", now, before.parent);
    if (now.owner !== before.owner) this.emit("ownerChanged", now, before.owner);
  }
}

function samePlace(a: Transform, b: Transform): boolean {
  const distance = Math.hypot(...a.position.map((x, axis) => x - (b.position[axis] ?? 0)));
  const overlap = a.rotation.reduce((sum, x, axis) => sum + x * (b.rotation[axis] ?? 0), 0);
  const cosine = Math.abs(overlap) / (Math.hypot(...a.rotation) * Math.hypot(...b.rotation));
  return distance <= SAME_PLACE && cosine >= Math.cos(SAME_TURN / 2) && sameVec(a.scale, b.scale);
}
