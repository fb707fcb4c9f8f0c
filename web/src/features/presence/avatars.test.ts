import { Vector3 } from "three";
import { expect, test } from "vitest";
import { Onlooker } from "./avatars";

test.each([
  ["beside the camera", [2, 19, 17], "too near"],
  ["between the camera and the table", [0, 7, 9], "over the table"],
  ["across the table", [0, 7, -13], "clear"],
  ["at its side", [17, 7, 0], "clear"],
  ["above the camera", [0, 30, 0], "clear"],
])("a head %s", (_, centre, want) => {
  const onlooker = Object.assign(new Onlooker(), { eye: new Vector3(0, 22, 18), edges: [24, 16] });
  expect(onlooker.judge(new Vector3(...centre), { radius: 1.5 })).toBe(want);
});
