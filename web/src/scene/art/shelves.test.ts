import { expect, test } from "vitest";
import { Shelves } from "./shelves";

const RESERVE = 4 * 2 ** 20;

test.each<[string, number, (i: number) => [number, number], number]>([
  ["one card takes one cell", 1, () => [512, 716], 1],
  ["five hundred cards share a few pages", 500, () => [256, 358], 20],
  ["so do a thousand tiles", 1000, () => [128, 128], 14],
  ["pictures of many sizes waste little", 1000, (i) => [100 + (i % 5), 400], 60],
  ["a picture that is larger than a page gets its own", 2, () => [3000, 3000], 2],
])("%s", (_, count, sizeOf, mostPages) => {
  const shelves = new Shelves();
  const slots = Array.from({ length: count }, (_, i) => shelves.take(sizeOf(i), RESERVE));
  expect(shelves.pages.size).toBeLessThanOrEqual(mostPages);
  const held = slots.reduce((sum, { page }) => sum + page.size[0] * page.size[1], 0);
  expect(shelves.empty()).toBeLessThanOrEqual(Math.min(3 * held - 1, RESERVE + held / 8));
  expect([...shelves.pages].reduce((sum, { taken }) => sum + taken.size, 0)).toBe(count);
  expect(slots.every(({ page, cell }) => cell < page.columns * page.rows)).toBe(true);
  for (const slot of slots) shelves.release(slot);
  expect(shelves.pages.size).toBe(0);
});

test("a few pictures that are left on many pages move together", () => {
  const shelves = new Shelves();
  const take = () => shelves.take([256, 358], RESERVE);
  const all = Array.from({ length: 500 }, take);
  let kept = all.filter((_, i) => i % 25 === 0);
  for (const slot of all) if (!kept.includes(slot)) shelves.release(slot);
  for (let round = 0; round < 20; round++) {
    shelves.tighten();
    kept = kept.map((slot) => {
      if (!slot.page.closing) return slot;
      const moved = take();
      shelves.release(slot);
      return moved;
    });
  }
  expect(shelves.pages.size).toBe(1);
});
