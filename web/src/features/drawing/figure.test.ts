import { expect, test } from "vitest";
import type { Vec3 } from "../../net";
import { type Drawn, figureOf } from "./figure";

const along = (...xs: number[]) => xs.map((x): Vec3 => [x, 0, 0]);

test.each<[string, Drawn, number[]]>([
  ["a stroke joins its points", { points: along(0, 1, 2) }, [0, 1, 1, 2]],
  ["one point is a dot", { points: along(3) }, [3, 3]],
  ["nothing is drawn across what is hidden", { points: along(0, 1, 5, 6), gaps: [2] }, [0, 1, 5, 6]],
  ["a text has no stroke", { points: along(0), text: "Trap" }, []],
])("%s", (_, sketch, xs) => {
  expect(figureOf(sketch).strokes.map(({ x }) => x)).toEqual(xs);
});

test.each([
  ["burst", 4, 4],
  ["cone", 4, 4 * Math.sin(Math.atan(0.5))],
  ["beam", 4, 1],
] as const)("a %s covers its area, and says how far it reaches", (shape, x, z) => {
  const { area, words } = figureOf({ shape, points: along(0, 4) }, { reading: "2 squares", cell: 2 });
  expect(Math.max(...area.map((corner) => corner.x))).toBeCloseTo(x);
  expect(Math.max(...area.map((corner) => corner.z))).toBeCloseTo(z);
  expect(words?.text).toBe("2 squares");
});
