import { readFileSync } from "node:fs";
import { Box3, Raycaster, Vector3 } from "three";
import { describe, expect, test, vi } from "vitest";
import { pipsOf, STANDARD } from "./cards/faces";
import { sidesOf } from "./dice";
import { gridPoints } from "./grid";
import { lookOf, meshOf, sizeOf, sweepLooks } from "./index";
import { designers } from "./look";

const prefabs = JSON.parse(
  readFileSync(new URL("../../../../room/catalog/prefabs.json", import.meta.url), "utf8"),
);
const named = (name) => prefabs.find((prefab) => prefab.name === name);

test("the looks are exactly those that the catalog names", () => {
  expect(new Set(designers.keys())).toEqual(new Set(prefabs.map((prefab) => prefab.look)));
});

test.each(prefabs)("$name is one modest part that fills the unit cube", (prefab) => {
  const { parts } = lookOf({}, prefab);
  expect(parts).toHaveLength(1);
  const { geometry } = parts[0];
  for (const name of ["position", "normal", "uv", "paint"]) {
    expect(geometry.getAttribute(name).array.every(Number.isFinite), name).toBe(true);
  }
  const { min, max } = new Box3().setFromBufferAttribute(geometry.getAttribute("position"));
  // A die's corners are rounded off, and a figure's weapon may overhang.
  expect(min.y).toBeCloseTo(-0.5, 3);
  for (const reach of [-min.x, -min.z, max.x, max.y, max.z]) expect(Math.abs(reach - 0.5)).toBeLessThan(0.17);
  expect(geometry.index.count / 3).toBeLessThan(4000);
});

describe("pieces share a look", () => {
  test.each([
    ["whatever their colour", "chess-rook", { color: "#000000" }, { color: "#ffffff" }, true],
    ["whatever label they do not show", "block", { label: "a" }, { label: "b" }, true],
    ["when blocks are of about one size", "block", { size: [1, 1, 1] }, { size: [1.2, 0.9, 1] }, true],
    ["when cards are standard or secret", "card", { face: "AS" }, {}, true],
    ["unless a deck is empty", "deck", { count: 1 }, {}, false],
    ["when a deck is counted or listed", "deck", { count: 1 }, { contents: [{}] }, true],
    ["unless their words differ", "card", { text: "a" }, { text: "b" }, false],
    ["unless their stacks differ", "chip", { count: 2 }, { count: 3 }, false],
    ["unless their worth differs", "chip", { value: 1 }, { value: 5 }, false],
    ["unless their number differs", "counter", { value: 1 }, { value: 2 }, false],
    ["unless a die has its own values", "d4", {}, { values: ["0", "0", "1", "Hit"] }, false],
    ["unless their ink differs", "d6", { color: "#000000" }, { color: "#ffffff" }, false],
    [
      "unless one has a drawn grid",
      "block",
      {},
      { grid: { kind: "hex", cell: 1, columns: 1, rows: 1, drawn: true } },
      false,
    ],
  ])("%s", (_, name, a, b, shared) => {
    expect(lookOf(a, named(name)).key === lookOf(b, named(name)).key).toBe(shared);
  });
});

test("each standard card has a cell of its own, and a secret one shows the back", () => {
  const cells = [undefined, ...STANDARD].map((face) => lookOf({ face }, named("card")).cell);
  expect(new Set(cells.map(String)).size).toBe(54);
  expect(cells[0]).toEqual([0, 0]);
  expect(Math.max(...cells.flat())).toBeLessThan(1);
});

test.each([2, 3, 4, 5, 6, 7, 8, 9, 10])("a %i has that many pips", (count) => {
  expect(new Set(pipsOf(count).map(String)).size).toBe(count);
});

test("an unknown prefab or look is a block", () => {
  const { key } = lookOf({}, named("block"));
  expect(lookOf({}, undefined).key).toBe(key);
  expect(lookOf({}, { ...named("block"), look: "constructor" }).key).toBe(key);
});

test("a sweep frees what is unused, and keeps a material that another look shares", () => {
  const [kept, sibling, alone] = [{ count: 1 }, { count: 2 }, { value: 7 }].map((chip) =>
    lookOf(chip, named("chip")),
  );
  const freed = [
    kept.parts[0].geometry,
    sibling.parts[0].geometry,
    sibling.parts[0].material,
    alone.parts[0].material.map,
  ].map((resource) => vi.spyOn(resource, "dispose"));
  sweepLooks((key) => key === kept.key);
  expect(freed.map((spy) => spy.mock.calls.length)).toEqual([0, 1, 0, 1]);
  expect(lookOf({ count: 1 }, named("chip"))).toBe(kept);
});

test.each([
  ["a stack of chips is as high as its count", "chip", { count: 10 }, 0.6],
  ["a deck is as high as its cards", "deck", { count: 50 }, 0.3],
  ["a deck is never thinner than a card", "deck", { count: 1 }, 0.02],
  [
    "the size that the host sends is not multiplied again",
    "chip",
    { count: 10, size: [0.62, 0.6, 0.62] },
    0.6,
  ],
  ["a bag does not grow", "bag", { count: 10 }, 1.3],
])("%s", (_, name, piece, height) => {
  expect(sizeOf(piece, named(name))[1]).toBeCloseTo(height);
});

test.each(prefabs.filter((prefab) => prefab.faces))(
  "each side of a $name shows the cell of its own value",
  (die) => {
    const mesh = meshOf({}, die);
    mesh.updateMatrixWorld();
    for (const [index, side] of sidesOf(die).entries()) {
      const { value, up } = die.faces[index];
      const inwards = new Vector3(...up).multiplyScalar(die.name === "d4" ? 1 : -1);
      const from = side.centre
        .clone()
        .addScaledVector(side.top, 0.003)
        .addScaledVector(side.right, 0.002)
        .sub(inwards);
      const [{ uv }] = new Raycaster(from, inwards).intersectObject(mesh);
      expect(side.value).toBe(value);
      expect(Math.floor(uv.x * 5) + 5 * Math.floor((1 - uv.y) * 5)).toBe(index);
    }
  },
);

test.each([
  ["a square grid is centred", "square", [-1, -1, 1, -1, -1, 1, 1, 1]],
  ["odd rows of hexagons sit towards +X", "hex", [-1.5, -0.866, 0.5, -0.866, -0.5, 0.866, 1.5, 0.866]],
])("%s", (_, kind, points) => {
  expect(gridPoints({ kind, cell: 2, columns: 2, rows: 2 }).flat()).toEqual(
    points.map((x) => expect.closeTo(x, 3)),
  );
});
