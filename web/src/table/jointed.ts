// What hangs together with a held piece by joints, as internal/physics/tow.go finds it.
import type { Entity, Joint, Replica } from "../net";
import { ancestors, descendants } from "../predict/gate";
import type { Piece } from "../scene/pieces";

type Follows = (joint: Joint) => boolean;
/** What weighing needs of the pieces, by id. */
export type Weighed = ReadonlyMap<string, Pick<Piece, "prefab" | "size" | "world">>;

export const isRigid: Follows = ({ kind }) => kind === "fixed" || kind === "hinge";
const isFixed: Follows = ({ kind }) => kind === "fixed";
const isLoose = ({ locked, scenery, bodyType = "dynamic" }: Entity) =>
  !locked && !scenery && bodyType === "dynamic";

/** A hinge on which a held piece swings, and which of the hinge's ends is on its side. */
export interface Hinge {
  joint: Joint;
  end: 0 | 1;
}

/** The bodies around a held piece. Each is named by the top of its assembly. */
export class Jointed {
  private readonly links = new Map<Entity, (Hinge & { other: Entity })[]>();

  constructor(
    private readonly replica: Replica,
    private readonly held: Entity,
  ) {
    for (const joint of replica.joints.values()) {
      const bodies = [this.bodyOf(joint.a), this.bodyOf(joint.b)];
      for (const end of [0, 1] as const) {
        const [body, other] = [bodies[end], bodies[1 - end]];
        if (body && other) this.links.set(body, [...(this.links.get(body) ?? []), { joint, end, other }]);
      }
    }
  }

  /** Whether any joint acts on the held piece. */
  get any(): boolean {
    return this.links.has(this.held);
  }

  /** The held piece and the loose ones that joints of some kinds tie to it, with all their parts. */
  family(follows: Follows = () => true): Entity[] {
    return this.walk(this.held, follows).bodies.flatMap((top) => [top, ...descendants(this.replica, top)]);
  }

  /** The hinge on which it swings: one to a base that is fixed in place, or heavier than all on its own side. */
  hinge(pieces: Weighed): Hinge | undefined {
    const own = this.walk(this.held, isFixed);
    for (const link of own.free ? own.bodies.flatMap((body) => this.links.get(body) ?? []) : []) {
      if (link.joint.kind !== "hinge" || link.other.heldBy || own.bodies.includes(link.other)) continue;
      if (!isLoose(link.other)) return link;
      const base = this.walk(link.other, isFixed);
      const side = this.walk(this.held, isRigid, base.bodies);
      const lighter = this.weight(side.bodies, pieces) < 0.99 * this.weight(base.bodies, pieces);
      if (side.free && (!base.free || lighter)) return link;
    }
    return undefined;
  }

  private bodyOf(id: string): Entity | undefined {
    const entity = this.replica.entities.get(id);
    const chain = entity ? [entity, ...ancestors(this.replica, entity)] : [];
    return chain.some(({ id }) => id === this.held.id) ? this.held : chain.at(-1);
  }

  /** `free` says that none of the joints ends on something that does not yield. */
  private walk(first: Entity, follows: Follows, avoided: Entity[] = []) {
    const bodies = [first];
    const seen = new Set([first, ...avoided]);
    let free = true;
    for (const body of bodies) {
      for (const { joint, other } of this.links.get(body) ?? []) {
        if (!follows(joint) || seen.has(other)) continue;
        seen.add(other);
        if (isLoose(other) && !other.heldBy) bodies.push(other);
        else free = false;
      }
    }
    return { bodies, free };
  }

  private weight(bodies: Entity[], pieces: Weighed): number {
    let total = 0;
    for (const { id, mass } of bodies.flatMap((top) => [
      top,
      ...(top.weld ? descendants(this.replica, top) : []),
    ])) {
      const piece = pieces.get(id);
      const volume = piece?.size.reduce((product, edge, axis) => product * edge * piece.world.scale[axis], 1);
      total += mass ?? (volume ?? 0) * (piece?.prefab?.density ?? 1);
    }
    return total;
  }
}
