import { Matrix4, Quaternion, Vector3 } from "three";
import { t } from "../../language";
import type { Entity, Joint } from "../../net";
import { sizeOf } from "../../scene/looks";
import { isPiece } from "../../table/remove";
import type { Table } from "../../table/table";
import { type Edge, edgeFacing, hingeOn } from "./hinges";
import { rootOf } from "./tree";

export const jointNames: Record<Joint["kind"], string> = {
  fixed: t("Fixed"),
  hinge: t("Hinge"),
  rope: t("Rope"),
  spring: t("Spring"),
};
export const jointKinds = Object.keys(jointNames) as Joint["kind"][];

/** A piece's box where the host has it, which the drawn one may still be gliding to. */
export function boxOf({ replica, catalog }: Table, entity: Entity): Matrix4 {
  const { position, rotation, scale } = replica.world(entity.id) ?? entity.local;
  const size = new Vector3(...sizeOf(entity, catalog.get(entity.prefab))).multiply(new Vector3(...scale));
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), size);
}

export function whyNotJoin({ replica }: Table, one: Entity, other: Entity): string | undefined {
  if (!isPiece(one) || !isPiece(other)) return t("Only pieces can be jointed.");
  if (one.id === other.id) return t("A joint needs two pieces.");
  return rootOf(replica, one) === rootOf(replica, other)
    ? t("They are one assembly. Detach one first.")
    : undefined;
}

/** Joins `piece` to `base`. A hinge goes on an edge of `piece`: by default the one nearest to `base`. */
export function join(table: Table, kind: Joint["kind"], piece: Entity, base: Entity, edge?: Edge) {
  const [box, other] = [boxOf(table, piece), boxOf(table, base)];
  const place = kind === "hinge" && hingeOn(box, edge ?? edgeFacing(box, other), other);
  return table.send({ type: "joint", kind, a: base.id, b: piece.id, ...place });
}

/** Replaces a joint with one that differs by `changes`, as one step. */
export function rejoin(table: Table, { id, ...joint }: Joint, changes: Partial<Joint>) {
  return table.send({
    type: "batch",
    intents: [
      { type: "unjoint", id },
      { type: "joint", ...joint, ...changes },
    ],
  });
}
