import { Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { foreseeThrow } from "./throw";

const cube = { size: new Vector3(1, 1, 1), friction: 0.5 };
const slab = (x: number, width: number, height: number) => ({
  matrix: new Matrix4().makeScale(width, height, 4).setPosition(x, height / 2, 0),
  world: { position: [x, height / 2, 0] },
  radius: width + height + 4,
});
const thrown = (y: number, toss: object, obstacles = [], edges = [40, 40]) =>
  foreseeThrow(cube, { position: [0, y, 0], rotation: [0, 0, 0, 1] }, toss, { obstacles, edges });

test("in the air it keeps its speed and its spin, and falls at 25 units a second squared", () => {
  const { position, rotation } = thrown(9, { velocity: [10, 0, 0], spin: [0, 5, 0] })[24];
  expect(position[0]).toBeCloseTo(4);
  expect(position[1]).toBeCloseTo(7, 0);
  expect(new Quaternion(...rotation).angleTo(new Quaternion())).toBeCloseTo(2);
});

test("on a board it slides to a stop", () => {
  const [x, y] = thrown(0.7, { velocity: [4, 0, 0] }, [slab(0, 9, 0.2)])[24].position;
  expect(x).toBeCloseTo(4 ** 2 / (2 * 0.5 * 25), 1);
  expect(y).toBeCloseTo(0.7);
});

test.each([
  ["a wall", [slab(4, 1, 3)], [40, 40]],
  ["the table's rim", [], [6.2, 40]],
])("it is not foreseen beyond %s", (_, obstacles, edges) => {
  const [x] = thrown(1, { velocity: [20, 0, 0] }, obstacles, edges).at(-1).position;
  expect(x).toBeGreaterThan(2.6);
  expect(x).toBeLessThan(3.1);
});
