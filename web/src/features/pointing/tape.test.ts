import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Intent, Vec3 } from "../../net";
import { Tape } from "./tape";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function pulledForASecond(isSecret = (_: Vec3) => false) {
  const sent: Intent[] = [];
  const tape = new Tape([0, 0, 0], vi.fn(), (intent) => sent.push(intent), isSecret);
  for (let n = 1; n <= 200; n++) {
    tape.pull([n, 0, 0]);
    vi.advanceTimersByTime(5);
  }
  return { tape, sent };
}

test("a moving ruler is reported ten times a second, and its last place is not lost", () => {
  const { sent } = pulledForASecond();
  expect(sent).toHaveLength(11);
  expect(sent.at(-1)).toMatchObject({ data: { to: [200, 0, 0] } });
});

test("a ruler that is held still is reported before it would fade", () => {
  const { sent } = pulledForASecond();
  vi.advanceTimersByTime(3000);
  expect(sent).toHaveLength(13);
});

test.each([
  ["finish", { from: [0, 0, 0], to: [200, 0, 0], done: true }],
  ["cancel", undefined],
] as const)("%s is the last report", (end, data) => {
  const { tape, sent } = pulledForASecond();
  tape[end]();
  vi.advanceTimersByTime(10_000);
  expect(sent.at(-1)).toEqual({ type: "emit", name: "ruler", data });
});

test("a ruler that reaches into a hidden zone is taken away, and not reported again", () => {
  const { tape, sent } = pulledForASecond(([x]) => x > 10);
  tape.finish();
  expect(sent).toEqual([
    { type: "emit", name: "ruler", data: { from: [0, 0, 0], to: [1, 0, 0] } },
    { type: "emit", name: "ruler" },
  ]);
});
