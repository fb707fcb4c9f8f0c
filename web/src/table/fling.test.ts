import { Vector3 } from "three";
import { expect, it } from "vitest";
import { Fling } from "./fling";

it.each([
  ["a steady hand at 60 Hz has its speed", 16, (t: number) => 0.02 * t, 0, 20],
  ["a steady hand at 1,000 Hz has its speed", 1, (t: number) => 0.02 * t, 0, 20],
  ["a jolt in the last report is smoothed away", 1, (t: number) => (t === 320 ? 0.005 : 0), 0, 0],
  ["a hand that has paused has stopped", 16, (t: number) => 0.02 * t, 60, 0],
  ["two reports are no throw", 80, (t: number) => 0.02 * t, 0, 0],
])("%s", (_, interval, xAt, pause, speed) => {
  const fling = new Fling();
  for (let t = 0; t <= 320; t += interval) fling.add(new Vector3(xAt(t), 0, 0), t);
  expect(fling.velocity(320 + pause, new Vector3()).x).toBeCloseTo(speed, 1);
});
