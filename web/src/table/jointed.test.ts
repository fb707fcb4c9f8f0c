import { MathUtils, Quaternion, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { type Entity, identity, type Joint, type Pose, Replica, type Vec3 } from "../net";
import type { EntityRecord } from "../net/messages";
import { Jointed, type Weighed } from "./jointed";
import { Swing } from "./swing";

/** The axis is −X, so that positive angles raise the lid. */
const frame = (position: Vec3): Pose => ({ position, rotation: [0, 1, 0, 0] });
const hinge: Joint = {
  id: "hinge",
  kind: "hinge",
  a: "box",
  b: "lid",
  limits: [0, 110],
  frames: [frame([0, 0.5, -1]), frame([0, -0.1, -1])],
};

function chest(box: Partial<EntityRecord> = {}, joint = hinge) {
  const replica = new Replica();
  const entities: EntityRecord[] = [
    { id: "box", prefab: "block", position: [0, 0.5, 0], mass: 6, ...box },
    { id: "lid", prefab: "block", position: [0, 1.1, 0], mass: 1 },
    { id: "knob", prefab: "block", mass: 0.1 },
    { id: "label", prefab: "block", parent: "box" },
  ];
  const joints: Joint[] = [joint, { id: "glue", kind: "fixed", a: "lid", b: "knob" }];
  replica.apply({ type: "update", tick: 1, reset: true, entities, joints });
  return { replica, around: (id: string) => new Jointed(replica, replica.entities.get(id) as Entity) };
}

const unweighed: Weighed = new Map();

test.each([
  ["a lid swings on its heavier box", "lid", {}, "hinge"],
  ["so does what is fixed to the lid", "knob", {}, "hinge"],
  ["the box is carried", "box", {}, undefined],
  ["a lid that is the heavier is carried", "lid", { mass: 0.5 }, undefined],
  ["any lid swings on a locked box", "lid", { mass: 0.5, locked: true }, "hinge"],
])("%s", (_, id, box, expected) => {
  expect(chest(box).around(id).hinge(unweighed)?.joint.id).toBe(expected);
});

test.each([
  ["a piece takes its partners and their parts", {}, ["box", "knob", "label", "lid"]],
  ["but not a locked one", { locked: true }, ["knob", "lid"]],
])("%s", (_, box, expected) => {
  const family = chest(box).around("knob").family();
  expect(family.map(({ id }) => id).sort()).toEqual(expected);
});

const [a, b] = hinge.frames ?? [];
const reversed = { ...hinge, a: "lid", b: "box", limits: [-110, 0], frames: [b, a] } as Joint;

test.each<[string, Vec3, Vec3, number, Joint]>([
  ["a lid follows the pointer up", [0, 9, 9], [0, 2.73, 0], 54, hinge],
  ["it stops at its limit", [0, 12, 6], [0, 3, -3], 110, hinge],
  ["it is not pushed into its box", [0, 9, 9], [0, 0, 5], 0, hinge],
  ["it opens from behind too", [0, 9, -9], [0, 0, -3], 110, hinge],
  ["it may be either end of the hinge", [0, 12, 6], [0, 3, -3], 110, reversed],
])("%s", (_, eye, at, degrees, joint) => {
  const { replica } = chest({}, joint);
  const start: Pose = { ...identity(), position: [0, 1.1, 0] };
  const swing = new Swing(replica, { joint, end: joint.b === "lid" ? 1 : 0 }, start, new Vector3(0, 1.2, 1));
  swing.aim(new Ray(new Vector3(...eye)).lookAt(new Vector3(...at)));
  const turn = new Quaternion(...swing.pose.rotation);
  expect(Math.abs(MathUtils.radToDeg(-2 * Math.asin(turn.x)) - degrees)).toBeLessThan(1.5);
  const edge = new Vector3(0, -0.1, -1).applyQuaternion(turn).add(new Vector3(...swing.pose.position));
  expect(edge.distanceTo(new Vector3(0, 1, -1))).toBeLessThan(1e-6);
});
