import { Box3, MathUtils, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { meetsCube, meetsTriangle } from "./ray";

MathUtils.seededRandom(1);
const somewhere = () => new Vector3().fromArray([0, 0, 0].map(() => 3 * MathUtils.seededRandom() - 1.5));
const straight = [new Vector3(1, 0, 0), new Vector3(0, -1, 0), new Vector3(0, 0, 1)];
const rays = Array.from(
  { length: 3000 },
  (_, n) => new Ray(somewhere(), straight[n % 9] ?? somewhere().normalize()),
);

test("a ray meets the unit cube when three.js says so", () => {
  const cube = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
  expect(rays.map(meetsCube)).toEqual(rays.map((ray) => ray.intersectsBox(cube)));
});

test("a ray meets the front of a triangle where three.js says", () => {
  let hits = 0;
  for (const ray of rays) {
    const [a, b, c, point] = [somewhere(), somewhere(), somewhere(), new Vector3()];
    const expected = ray.intersectTriangle(a, b, c, true, new Vector3());
    expect(meetsTriangle(ray, [a, b, c], point)).toBe(expected !== null);
    if (!expected) continue;
    expect(point.distanceTo(expected)).toBeLessThan(1e-9);
    hits++;
  }
  expect(hits).toBeGreaterThan(30);
});
