import { Vector3 } from "three";
import { expect, test } from "vitest";
import { tableGrid } from "./table-grid";

test.each([
  ["square", 0],
  ["square", 20],
  ["hex", 30],
] as const)("%s cells, turned by %d°, reach the edges of the felt and no further", (kind, yaw) => {
  const { geometry } = tableGrid({ kind, cell: 1.5, yaw }, 16, 11);
  geometry.computeBoundingBox();
  expect(geometry.boundingBox?.getSize(new Vector3()).toArray()).toEqual(
    [16, 0, 11].map((n) => expect.closeTo(n)),
  );
});
