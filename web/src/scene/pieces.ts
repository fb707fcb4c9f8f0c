import { Color, Matrix4, Quaternion, Vector3 } from "three";
import type { Entity, Motion, Replica, Transform } from "../net";
import { Batch } from "./batch";
import { type Look, lookOf, type Prefab, sizeOf, sweepLooks } from "./looks";
import type { Stage } from "./stage";

/** An entity as it is drawn. The object lasts as long as the entity is shown. */
export interface Piece {
  entity: Entity;
  prefab: Prefab | undefined;
  look: Look;
  /** Its own size, before any scale. */
  size: readonly number[];
  readonly world: Transform;
  /** Takes the unit cube to the piece's box in the world. */
  readonly matrix: Matrix4;
  /** Of the sphere around that box. */
  radius: number;
  /** Its place among the pieces of its look. */
  slot: number;
}

interface Group {
  members: Piece[];
  batches: Batch[];
}

const white = new Color(1, 1, 1);
const color = new Color();
const position = new Vector3();
const rotation = new Quaternion();
const edges = new Vector3();

/** Draws the replica's entities, all of one look as instances. */
export class Pieces {
  /** Every piece that is shown, by id. */
  readonly all = new Map<string, Piece>();

  private readonly groups = new Map<string, Group>();
  private readonly exclusions: ((entity: Entity) => boolean)[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly replica: Replica,
    private readonly motion: Motion,
    private readonly catalog: ReadonlyMap<string, Prefab>,
  ) {
    replica.on("entityCreated", (entity) => this.put(entity));
    replica.on("entityChanged", (entity) => this.put(entity));
    replica.on("entityDeleted", (entity) => this.remove(entity.id));
    replica.on("updated", () => this.sweep());
    motion.on("wake", () => stage.wake());
    stage.onFrame("replica", (now) => this.step(now));
    this.refresh();
  }

  /** Leaves entities to a feature that shows them in its own way. Call `refresh` if its answers change. */
  exclude(test: (entity: Entity) => boolean): void {
    this.exclusions.push(test);
    for (const { entity } of this.all.values()) if (test(entity)) this.remove(entity.id);
  }

  refresh(only?: (entity: Entity) => boolean): void {
    for (const entity of this.replica.entities.values()) if (only?.(entity) ?? true) this.put(entity);
    this.sweep();
  }

  private step(now: number): boolean {
    const { motion } = this;
    const moving = motion.frame(now);
    if (moving) this.stage.wake();
    let moved = false;
    for (let i = 0; i < motion.changedCount; i++) {
      const drawn = motion.changed[i];
      const piece = drawn.marker ? undefined : this.all.get(drawn.id);
      if (!piece) continue;
      this.place(piece);
      moved = true;
    }
    if (moved) this.stage.invalidate(true);
    return motion.changedCount > 0;
  }

  private put(entity: Entity): void {
    const world = this.motion.world(entity.id);
    if (!world || this.exclusions.some((test) => test(entity))) {
      this.remove(entity.id);
      return;
    }
    const prefab = this.catalog.get(entity.prefab);
    const fields = { entity, prefab, look: lookOf(entity, prefab), size: sizeOf(entity, prefab) };
    let piece = this.all.get(entity.id);
    const regroup = piece?.look.key !== fields.look.key;
    if (piece && regroup) this.leave(piece);
    piece = Object.assign(piece ?? { world, matrix: new Matrix4(), radius: 0, slot: 0 }, fields);
    this.all.set(entity.id, piece);
    if (regroup) this.enter(piece);
    this.paint(piece);
    this.stage.invalidate(true);
  }

  private remove(id: string): void {
    const piece = this.all.get(id);
    if (!piece) return;
    this.all.delete(id);
    this.leave(piece);
    this.stage.invalidate(true);
  }

  private enter(piece: Piece): void {
    const { key, parts } = piece.look;
    const group = this.groups.get(key) ?? {
      members: [],
      batches: parts.map(
        ({ geometry, material }) => new Batch(this.stage.scene, geometry, material, { shadows: true }),
      ),
    };
    this.groups.set(key, group);
    piece.slot = group.members.push(piece) - 1;
    for (const batch of group.batches) batch.resize(group.members.length);
  }

  private leave(piece: Piece): void {
    const group = this.groups.get(piece.look.key);
    const last = group?.members.pop();
    if (!group || !last) return;
    if (last !== piece) {
      last.slot = piece.slot;
      group.members[last.slot] = last;
      this.paint(last);
    }
    for (const batch of group.batches) batch.resize(group.members.length);
  }

  private sweep(): void {
    let emptied = false;
    for (const [key, group] of this.groups) {
      if (group.members.length > 0) continue;
      for (const batch of group.batches) batch.dispose();
      emptied = this.groups.delete(key);
    }
    if (emptied) sweepLooks((key) => this.groups.has(key));
  }

  private paint(piece: Piece): void {
    const { look, slot } = piece;
    color.set(piece.entity.color ?? piece.prefab?.color ?? "#cccccc");
    this.groups.get(look.key)?.batches.forEach((batch, part) => {
      batch.tint(slot, look.parts[part].tinted ? color : white);
      if (look.cell) batch.setCell(slot, look.cell);
    });
    this.place(piece);
  }

  private place(piece: Piece): void {
    const { world, size } = piece;
    edges.set(size[0] * world.scale[0], size[1] * world.scale[1], size[2] * world.scale[2]);
    piece.matrix.compose(position.fromArray(world.position), rotation.fromArray(world.rotation), edges);
    piece.radius = edges.length() / 2;
    const batches = this.groups.get(piece.look.key)?.batches;
    for (let i = 0; batches && i < batches.length; i++) batches[i].place(piece.slot, piece.matrix);
  }
}
