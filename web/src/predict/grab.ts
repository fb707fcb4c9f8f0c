import type { Entity, Reason } from "../net";
import { ancestors, check, gate, gateAbove, isAvatar, mayChange, type Sight } from "./gate";

/** Where the climb ended, and why that cannot be taken, if it cannot. */
export interface Grab {
  target: Entity;
  refusal?: Reason;
}

/** Whether a piece attaches to what it is dropped on, and comes off when it is dragged away. */
export const isMarker = ({ metadata, riding, parent }: Entity) =>
  metadata?.attachesOnDrop === true || (riding === true && parent !== undefined);

/** The outermost ancestor with `weld` on, for a welded member. No weld reaches through a marker. */
export function weldRoot({ replica }: Sight, entity: Entity): Entity | undefined {
  if (isAvatar(entity) || isMarker(entity)) return undefined;
  const chain = climbable(ancestors(replica, entity));
  return chain.slice(0, chain.findIndex(isMarker) + 1 || chain.length).findLast((ancestor) => ancestor.weld);
}

/** An avatar is never part of what it carries, nor of what it rides (rule H10). */
function climbable(chain: Entity[]): Entity[] {
  const avatar = chain.findIndex(isAvatar);
  return avatar < 0 ? chain : chain.slice(0, avatar);
}

function climb(sight: Sight, picked: Entity, escalate: boolean): Grab {
  const weld = weldRoot(sight, picked);
  if (
    !weld &&
    picked.parent !== undefined &&
    (picked.metadata?.grabbableWhileParented === true || isMarker(picked))
  ) {
    return { target: picked, refusal: gateAbove(sight, picked) };
  }
  let target = picked;
  let inWeld = weld !== undefined;
  for (const ancestor of climbable(ancestors(sight.replica, picked))) {
    if (!inWeld && !escalate) break;
    const refusal = ancestor.scenery ? "scenery" : gate(sight, ancestor);
    if (refusal) return inWeld ? { target: ancestor, refusal } : { target };
    target = ancestor;
    if (ancestor === weld) inWeld = false;
  }
  return { target };
}

/** What a grab of `picked` would take (rules G1 to G5). */
export function predictGrab(sight: Sight, picked: Entity, escalate: boolean): Grab {
  if (!mayChange(sight) || isAvatar(picked)) return { target: picked, refusal: "forbidden" };
  if (picked.scenery) return { target: picked, refusal: "scenery" };
  const { target, refusal } = climb(sight, picked, escalate || sight.actor.device === "vr");
  return { target, refusal: refusal ?? check(sight, target, { moves: true }) };
}
