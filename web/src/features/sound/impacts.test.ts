import { describe, expect, test } from "vitest";
import type { Vec3 } from "../../net";
import { ImpactFinder } from "./impacts";
import { Throttle } from "./throttle";

type Path = (seconds: number) => Vec3;

function impactsAlong(path: Path, framesPerSecond: number): number[] {
  const finder = new ImpactFinder(path(0));
  return Array.from({ length: 2 * framesPerSecond }, (_, frame) =>
    finder.step(path((frame + 1) / framesPerSecond), { seconds: 1 / framesPerSecond }),
  ).filter((speed) => speed > 0);
}

const drop: Path = (t) => [0, Math.max(0, 2 - 32 * t * t), 0];
const bounce: Path = (t) => (t < 0.25 ? drop(t) : [0, Math.max(0, 6 * (t - 0.25) - 32 * (t - 0.25) ** 2), 0]);

describe.each([30, 60, 144])("at %i frames a second", (rate) => {
  test.each<[string, Path, number]>([
    ["a drop is one impact", drop, 1],
    ["a bounce is two", bounce, 2],
    ["being put down gently is one", (t) => [0, 0.5 * Math.exp(-t / 0.05), 0], 1],
    ["a rebound from a wall is one", (t) => [t < 0.5 ? 8 * t : 4 - 3 * (t - 0.5), 0, 0], 1],
    ["sliding to a stop is none", (t) => [4 * (1 - Math.exp(-3 * t)), 0, 0], 0],
    [
      "a slide that stalls for a late snapshot is none",
      (t) => [6 * (t < 0.5 ? t : Math.max(0.5, t - 0.2)), 0, 0],
      0,
    ],
    ["being lifted is none", (t) => [0, Math.min(1, 5 * t), 0], 0],
    ["trembling is none", (t) => [0, 0.005 * Math.sin(200 * t), 0], 0],
  ])("%s", (_, path, count) => expect(impactsAlong(path, rate)).toHaveLength(count));

  test("the speed is that of the fall, and the bounce is softer", () => {
    const [first, second] = impactsAlong(bounce, rate);
    expect(first).toBeGreaterThan(13);
    expect(first).toBeLessThanOrEqual(16);
    expect(second).toBeLessThanOrEqual(6);
  });
});

test("a carried piece makes no sound", () => {
  const finder = new ImpactFinder([0, 3, 0]);
  finder.skip([5, 1, 0]);
  expect(finder.step([5, 1, 0], { seconds: 1 / 60 })).toBe(0);
});

test("a spill of pieces is thinned out, and a shuffle is still heard through it", () => {
  const throttle = new Throttle();
  let heard = 0;
  for (let now = 0; now < 2000; now++)
    for (const voice of ["die", "chip", "wood"] as const) heard += Number(throttle.allows(voice, now));
  expect(heard).toBeGreaterThan(40);
  expect(heard).toBeLessThanOrEqual(46);
  expect([2000, 2100].map((now) => throttle.allows("shuffle", now))).toEqual([true, false]);
});
