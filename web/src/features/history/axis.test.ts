import { expect, test } from "vitest";
import { Axis, restAfter } from "./axis";

const week = 7 * 86_400_000;
const log = [
  { n: 1, time: 10_000, text: "", key: "turns.began" },
  { n: 2, time: 10_001, text: "", key: "turns.began" },
  { n: 3, time: 10_500, text: "", chat: true },
  { n: 4, time: week, text: "", key: "rolled-many" },
];
const axis = new Axis(0, week + 10_000, log);

test("a week between two evenings takes little of the timeline", () => {
  expect(axis.placeOf(10_000)).toBeCloseTo(0.25);
  expect(axis.placeOf(week)).toBeCloseTo(0.75);
});

test.each([0, 5000, 10_001, week - 70_000, week + 10_000])(
  "the time %d is found again at its place",
  (time) => {
    expect(axis.timeAt(axis.placeOf(time))).toBe(time);
  },
);

test("marks that would overlap are one", () => {
  expect(axis.marks.map(({ kind }) => kind)).toEqual(["turn", "roll"]);
});

test("a line's moment ends before the next change, whatever is said meanwhile", () => {
  expect([restAfter(log, 10_000), restAfter(log, 10_001)]).toEqual([10_000, 11_501]);
});
