// What a drag of the gizmo does to its subject. The gizmo itself moves only a stand-in.
import { type Object3D, Vector3 } from "three";
import { newGesture, sendAsOne } from "../../actions/batches";
import {
  compose,
  type Entity,
  type Intent,
  identity,
  localize,
  type Transform,
  type Vec3,
  type Zone,
} from "../../net";
import { withJointed } from "../../table/duplicate";
import type { Table } from "../../table/table";
import type { Editor, GizmoMode } from "./editor";

/** Milliseconds between the changes that the others see. They blend from one to the next. */
const sendEvery = 33;
const smallestScale = 0.01;

export interface Drag {
  follow(): void;
  end(): Promise<void>;
  cancel(): Promise<void>;
}

const transformOf = ({ position, quaternion, scale }: Object3D): Transform => ({
  position: position.toArray(),
  rotation: quaternion.toArray(),
  scale: scale.toArray().map((x) => Math.max(smallestScale, x)) as Vec3,
});

const tidy = <T extends number[]>(values: T) => values.map((x) => Number(x.toFixed(6))) as T;

/**
 * Moves pieces as if they were children of the stand-in. It sends `set`s under one gesture, which,
 * unlike a hold, can scale and can move a welded part.
 */
export function dragPieces(table: Table, pieces: Entity[], handle: Object3D, mode: GizmoMode): Drag {
  const { replica, motion } = table;
  const gesture = newGesture();
  const start = transformOf(handle);
  const setting = (id: string, { position, rotation, scale }: Transform): Intent => ({
    type: "set",
    id,
    position,
    ...{ translate: {}, rotate: { rotation }, scale: { scale } }[mode],
  });
  const members = pieces.map(({ id, parent }) => ({
    id,
    above: replica.world(parent ?? "") ?? identity(),
    offset: localize(identity(), start, replica.world(id) ?? identity()),
  }));
  // What followed by a joint goes back too, and a slack rope would not take it.
  const followers = withJointed(replica, pieces);
  const before = new Map([...pieces, ...followers].map(({ id, local }) => [id, structuredClone(local)]));
  const goingBack = (): Intent[] =>
    [...before]
      .filter(
        ([id, local]) => JSON.stringify(replica.entities.get(id)?.local ?? local) !== JSON.stringify(local),
      )
      .map(([id, { position, rotation, scale }]) => ({ type: "set", id, position, rotation, scale }));
  let last = JSON.stringify(start);
  let waiting: Intent[] | undefined;
  let sending: Promise<void> | undefined;
  let tick: number | undefined;
  let refused = false;
  /** The latest change, if it would hide a piece from the editor. They are asked once they let go there. */
  let unconfirmed: Intent[] | undefined;

  const send = async () => {
    while (waiting && !refused) {
      const intents = waiting;
      waiting = undefined;
      const [result] = await Promise.all([
        sendAsOne({ send: (batch) => table.sendUnlessSlip(batch) }, intents, gesture),
        new Promise((resolve) => setTimeout(resolve, sendEvery)),
      ]);
      unconfirmed = result?.ok === false && result.reason === "unconfirmed" ? intents : undefined;
      if (result?.ok) tick = result.tick;
      else refused = !unconfirmed;
    }
    sending = undefined;
  };
  const letGo = () => {
    for (const { id } of members) {
      if (tick === undefined || refused) motion.glideBack(id);
      else motion.handOver(id, tick);
    }
  };
  return {
    follow() {
      const now = transformOf(handle);
      if (refused || JSON.stringify(now) === last) return;
      last = JSON.stringify(now);
      waiting = members.map(({ id, above, offset }) => {
        const world = compose(identity(), now, offset);
        const { position, rotation, scale } = localize(identity(), above, world);
        motion.override(id, world);
        return setting(id, { position: tidy(position), rotation, scale: tidy(scale) });
      });
      sending ??= send();
    },
    async end() {
      await sending;
      const answered = unconfirmed && (await sendAsOne(table, unconfirmed, gesture));
      if (answered?.ok) tick = answered.tick;
      else if (answered) refused = true;
      letGo();
    },
    async cancel() {
      waiting = undefined;
      await sending;
      if (tick !== undefined) await sendAsOne(table, goingBack(), gesture);
      tick = undefined;
      letGo();
    },
  };
}

export function dragZone({ table, draft }: Editor, zone: Zone, handle: Object3D): Drag {
  const clear = async () => {
    draft.value = undefined;
  };
  return {
    follow() {
      const { position, rotation, scale } = transformOf(handle);
      const size = new Vector3(...zone.size).multiply(new Vector3(...scale)).toArray();
      draft.value = { ...zone, position: tidy(position), rotation, size: tidy(size) };
    },
    async end() {
      const moved = draft.peek();
      if (moved) await table.send({ type: "zone", ...moved });
      await clear();
    },
    cancel: clear,
  };
}
