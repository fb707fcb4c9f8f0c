import { expect, test } from "vitest";
import { budgetOf, type Demand, densityFor, sizeAt } from "./budget";

const phone = budgetOf(128, 2048);
const sheet: Demand = { extent: [10, 9.8], natural: [4096, 4096] };
const card: Demand = { extent: [1, 1.4], natural: [750, 1050] };

test.each<[string, Demand[], number]>([
  ["a few cards are as sharp as they come", Array(20).fill(card), 512],
  ["forty sheets share the budget", Array(40).fill(sheet), 64],
  ["a thousand single cards do too", Array(1000).fill(card), 128],
])("%s", (_, demands, want) => {
  const density = densityFor(demands, phone);
  const texels = demands.map((demand) => sizeAt(demand, density, phone.side).reduce((a, b) => a * b));
  expect(density).toBeCloseTo(want);
  expect(texels.reduce((a, b) => a + b)).toBeLessThanOrEqual(phone.texels);
});

test("a texture is no larger than its image or the device's limit", () => {
  expect(sizeAt({ extent: [20, 20], natural: [300, 8000] }, 512, 2048)).toEqual([300, 2048]);
});
