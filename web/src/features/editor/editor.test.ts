import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { type Entity, type Joint, Replica, type Vec3 } from "../../net";
import { sagOf } from "../../scene/joints";
import { withJointed } from "../../table/duplicate";
import { degreesOf, parseNumber } from "./fields";
import { edgeFacing, hingeOn } from "./hinges";
import { metadataChanges } from "./metadata";
import { listed, rowsOf, whyNotUnder } from "./tree";

/** Each entity is written "id" or "id<parent". */
function replicaOf(entities: string[], joints: Joint[] = []) {
  const replica = new Replica();
  const records = entities
    .map((text) => text.split("<"))
    .map(([id, parent]) => ({ id, parent, prefab: "block" }));
  replica.apply({ type: "update", tick: 1, reset: true, entities: records, joints });
  return { replica, get: (id: string) => replica.entities.get(id) as Entity };
}

const byId = (replica: Replica) => listed(replica, ({ id }) => id);
const rope: Joint = { id: "j", kind: "rope", a: "knob", b: "wheel" };
const pieces = ["cart", "box", "lid<box", "knob<lid", "wheel<cart", "die", "pip<die"];

describe("the hierarchy", () => {
  const { replica } = replicaOf(pieces);
  test.each([
    ["lists by name, with children under their parents", [], "", "box .lid ..knob cart .wheel die .pip"],
    ["hides what is collapsed", ["lid", "cart"], "", "box .lid cart die .pip"],
    ["opens the way to a match", ["box"], "knob", "(box) .(lid) ..knob"],
  ])("%s", (_, collapsed, words, expected) => {
    const rows = rowsOf(byId(replica), new Set(collapsed), words ? ({ id }) => id === words : undefined);
    expect(
      rows.map(({ id, depth, matches }) => ".".repeat(depth) + (matches ? id : `(${id})`)).join(" "),
    ).toBe(expected);
  });

  test("holds 10,000 entities", () => {
    const many = Array.from({ length: 10_000 }, (_, n) => (n % 5 ? `${n}<${n - 1}` : `${n}`));
    const rows = rowsOf(byId(replicaOf(many).replica), new Set());
    expect(rows).toHaveLength(10_000);
    expect(rows[9995]).toMatchObject({ id: "9995", depth: 0, place: 2000, siblings: 2000, children: 1 });
  });

  test.each([
    ["a cycle is refused", "box", "knob", /its own parts/],
    ["a joint between the two assemblies is named", "lid", "cart", /joint/],
    ["a jointed part may move inside its assembly", "knob", "box", /^allowed$/],
    ["anything else is allowed", "die", "knob", /^allowed$/],
  ])("%s", (_, child, parent, expected) => {
    const { replica, get } = replicaOf(pieces, [rope]);
    const sight = { replica, actor: { id: "p", name: "Ada", role: "owner" as const } };
    expect(whyNotUnder(sight, [get(child)], get(parent)) ?? "allowed").toMatch(expected);
  });
});

test.each([
  ["a copy takes the whole assembly at a joint's other end", "box", ["box", "cart"]],
  ["a part is copied without its parent", "pip", ["pip"]],
  ["a loose piece is copied alone", "die", ["die"]],
])("%s", (_, id, expected) => {
  const { replica, get } = replicaOf(pieces, [rope]);
  expect(withJointed(replica, [get(id)]).map((top) => top.id)).toEqual(expected);
});

const box = (position: Vec3, size: Vec3) => new Matrix4().makeScale(...size).setPosition(...position);

test.each([
  ["a lid is hinged at its back", box([0, 1.1, 0], [3, 0.2, 2]), box([0, 0.5, 0], [3, 1, 2]), "Bottom back"],
  [
    "a door is hinged beside its post",
    box([-1, 1, 0], [1.6, 2, 0.1]),
    box([0, 1, 0], [0.3, 2, 0.3]),
    "Back right",
  ],
])("%s", (_, piece, base, expected) => {
  expect(edgeFacing(piece, base)).toBe(expected);
});

test.each(["Bottom back", "Bottom front", "Bottom left", "Bottom right"] as const)(
  "a positive angle lifts a lid that is hinged at its %s",
  (edge) => {
    const { anchor, axis } = hingeOn(box([0, 1.1, 0], [3, 0.2, 2]), edge, box([0, 0.5, 0], [3, 1, 2]));
    const arm = new Vector3(0, 1.1, 0).sub(new Vector3(...anchor));
    expect(arm.applyAxisAngle(new Vector3(...axis), 1).y).toBeGreaterThan(0.5);
  },
);

test.each([
  ["a taut rope is straight", 4, 4.1, 0],
  ["a rope whose ends meet hangs by half its length", 4, 0, 2],
  ["a slack rope hangs as a chain would", 4.4, 4, 0.8],
])("%s", (_, length, span, sag) => {
  expect(sagOf(length, span)).toBeCloseTo(sag, 1);
});

test.each([
  ["1,5", 1.5],
  [" -2 ", -2],
  ["", null],
  ["two", undefined],
  ["1e999", undefined],
])("a field reads %j as %j", (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

test.each([
  [-100, 0, 0],
  [0, 135, 0],
  [0, 0, 180],
  [180, 0, 0],
  [30, -45, 10],
])("a rotation of %d, %d, %d is shown as it was typed", (...typed) => {
  const [x, y, z] = typed.map(MathUtils.degToRad);
  expect(degreesOf(new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")).toArray())).toEqual(typed);
});

test("metadata removes the keys that were deleted, and must be an object", () => {
  expect(metadataChanges({ a: 1, b: 2 }, '{"b": 3}')).toEqual({ a: null, b: 3 });
  expect(metadataChanges({ a: 1 }, " ")).toEqual({ a: null });
  for (const text of ["[1]", "null", "{"]) expect(() => metadataChanges({}, text)).toThrow();
});
