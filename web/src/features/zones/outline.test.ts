import { expect, it } from "vitest";
import type { Quat } from "../../net";
import { screenOf } from "../../predict/screens";
import { inset, outlineOf } from "./outline";

const outline = (rotation: Quat) =>
  outlineOf(
    screenOf({ id: "z", kind: "hidden", position: [1, 5, 0], size: [4, 2, 2], rotation, seats: [] }).corners,
  );

it.each<[string, Quat, number]>([
  ["a level zone has four corners", [0, 0, 0, 1], 4],
  ["so has one that is turned", [0, 0.3, 0, 1], 4],
  ["one that stands on a corner has six", [0.3, 0.2, 0.4, 1], 6],
])("%s", (_, rotation, corners) => {
  expect(outline(rotation)).toHaveLength(corners);
});

it("moves each side inwards", () => {
  expect(inset(outline([0, 0, 0, 1]), 0.5).map((corner) => corner.toArray().join())).toEqual([
    "-0.5,-0.5",
    "2.5,-0.5",
    "2.5,0.5",
    "-0.5,0.5",
  ]);
});
