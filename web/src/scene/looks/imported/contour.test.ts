import { ShapeUtils } from "three";
import { expect, test } from "vitest";
import { contours } from "./contour";

const side = 40;

test.each<[string, (x: number, y: number) => boolean, number[]]>([
  ["an opaque image is its whole square", () => true, [1]],
  ["a clear one has no edge", () => false, []],
  ["a ring keeps its outside only", (x, y) => Math.hypot(x, y) < 0.4 && Math.hypot(x, y) > 0.2, [0.5]],
  ["two islands are two loops, the larger first", (x) => x < -0.4 || x > 0.2, [0.3, 0.1]],
])("%s", (_, solid, areas) => {
  const alphas = Array.from({ length: side * side }, (_, i) =>
    solid(((i % side) + 0.5) / side - 0.5, (Math.floor(i / side) + 0.5) / side - 0.5) ? 255 : 0,
  );
  expect(contours(alphas, side).map(ShapeUtils.area)).toEqual(areas.map((area) => expect.closeTo(area, 1)));
});
