import { expect, test } from "vitest";
import type { Json, Transform, Vec3 } from "../../net";
import type { Grid } from "../../net/scene";
import { identity } from "../../net/transform";
import { gridPoints } from "../../scene/looks/grid";
import { type Board, measure, pointIn } from "./measure";

const squares: Grid = { kind: "square", cell: 1, columns: 8, rows: 4 };
const board = (grid: Grid, world: Partial<Transform> = {}): Board => ({
  entity: { grid },
  world: { ...identity(), ...world },
});
const turned = board(squares, { position: [10, 0, 0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
const coarse = board(squares, { position: [0, 1, 0], scale: [2, 2, 2] });

test.each<[string, Vec3, Vec3, Board[], string]>([
  ["a unit is 2.5 inches", [0, 0, 0], [4, 0, 0], [], "10.0 in · 25.4 cm"],
  ["height does not count", [0, 0, 0], [0, 3, 4], [], "10.0 in · 25.4 cm"],
  ["a diagonal step is one square", [-0.5, 0, -0.5], [2.5, 0, 1.5], [board(squares)], "3 squares · 9.0 in"],
  ["cells count, and not the distance", [-0.1, 0, 0.5], [0.1, 0, 0.5], [board(squares)], "1 square · 0.5 in"],
  ["an end off the grid gives no cells", [0, 0, 0], [0, 0, 4], [board(squares)], "10.0 in · 25.4 cm"],
  ["the grid moves with its board", [10.5, 0, -3.5], [10.5, 0, 3.5], [turned], "7 squares · 17.5 in"],
  ["the topmost grid counts", [-3, 0, 1], [3, 0, 1], [board(squares), coarse], "3 squares · 15.0 in"],
])("%s", (_, from, to, boards, reading) => expect(measure(from, to, boards)).toBe(reading));

test("between any two hexagons, the count is that of the shortest walk", () => {
  const grid: Grid = { kind: "hex", cell: 0.8, columns: 5, rows: 6 };
  const points = gridPoints(grid).map(([x, z]): Vec3 => [x, 0, z]);
  for (const from of points) {
    const steps = new Map([[from, 0]]);
    for (const [at, count] of steps) {
      for (const next of points)
        if (!steps.has(next) && Math.hypot(next[0] - at[0], next[2] - at[2]) < 0.81)
          steps.set(next, count + 1);
    }
    expect(steps.size).toBe(30);
    for (const [[x, , z], count] of steps)
      expect(measure(from, [x + 0.2, 0, z - 0.25], [board(grid)])).toMatch(new RegExp(`^${count} hex`));
  }
});

test.each<[string, Json | undefined, Vec3 | undefined]>([
  ["three numbers are a point", { to: [1, 2, 3] }, [1, 2, 3]],
  ["no data is none", undefined, undefined],
  ["null is none", null, undefined],
  ["two numbers are none", { to: [1, 2] }, undefined],
  ["text is none", { to: [1, "2", 3] }, undefined],
  ["a place far outside the room is none", { to: [1e300, 0, 0] }, undefined],
])("in an event, %s", (_, data, point) => expect(pointIn(data, "to")).toEqual(point));
