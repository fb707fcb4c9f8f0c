import { expect, it } from "vitest";
import { identity, type Transform, type Vec3 } from "../net";
import { type Board, nearestSnap } from "./snap";

const squares: Board["entity"] = { grid: { kind: "square", cell: 1, columns: 8, rows: 8 } };
const hexes: Board["entity"] = { grid: { kind: "hex", cell: 1, columns: 3, rows: 3 } };
const points: Board["entity"] = { snaps: [{ position: [1, 0, 0] }, { position: [2, 0, 0], radius: 2 }] };
const quarterTurn: Partial<Transform> = {
  position: [10, 0, 0],
  rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2],
};

it.each<[string, Board["entity"], Partial<Transform>, Vec3, Vec3 | undefined]>([
  ["a square's middle, on the board's top", squares, {}, [0.9, 1, -2.2], [0.5, 0.1, -2.5]],
  ["nothing beyond the grid's reach", squares, {}, [4.4, 0, 0.5], undefined],
  ["a hex in a shifted row", hexes, {}, [0.1, 0, 0.1], [0.25, 0.1, 0]],
  ["the nearer of two points", points, {}, [1.3, 0, 0], [1, 0, 0]],
  ["a farther point with a wider radius", points, {}, [1, 0, 0.8], [2, 0, 0]],
  ["a point that has moved with its board", points, quarterTurn, [10.2, 0, -1], [10, 0, -1]],
  ["nothing on a board that is held", { ...points, heldBy: "p" }, {}, [1, 0, 0], undefined],
  ["nothing on a board that is face down", points, { rotation: [1, 0, 0, 0] }, [1, 0, 0], undefined],
])("finds %s", (_, entity, pose, at, want) => {
  const found = nearestSnap([{ entity, world: { ...identity(), ...pose }, size: [8, 0.2, 8] }], at);
  expect(found).toEqual(want?.map((x) => expect.closeTo(x)));
});

it.each<[string, Vec3, Vec3 | undefined]>([
  ["the table's own point", [0.6, 0, 0], [0.5, 0, 0]],
  ["a board's point that is nearer than the table's", [0.9, 0, 0], [1, 0, 0]],
  ["nothing beyond the reach of the table's point", [-0.2, 0, 0], undefined],
])("finds %s", (_, at, want) => {
  const board = { entity: points, world: identity(), size: [8, 0.2, 8] };
  expect(nearestSnap([board], at, [{ position: [0.5, 0, 0] }])).toEqual(want);
});
