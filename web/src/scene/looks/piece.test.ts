import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import type { Prefab, Vec3, View } from "../../net";
import { sizeOf } from "./piece";

const read = (path: string) =>
  JSON.parse(readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8"));
const vectors: { entities: View[]; shapes: Record<string, Vec3> }[] = read("intents/testdata/snaps.json");
const prefabs: Prefab[] = read("room/catalog/prefabs.json");
const counted = vectors.flatMap(({ entities, shapes }) =>
  entities.filter(({ count }) => count).map(({ id, prefab, count }) => ({ prefab, count, want: shapes[id] })),
);

it.each(counted)("makes a $prefab of $count as tall as the host does", ({ prefab, count, want }) => {
  const size = sizeOf(
    { count },
    prefabs.find(({ name }) => name === prefab),
  );
  expect(size).toEqual(want.map((edge) => expect.closeTo(edge, 5)));
});
