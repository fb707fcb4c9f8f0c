import { describe, expect, test } from "vitest";
import type { LogLine } from "../../net";
import { type Recent, rollOf, withRecent } from "./lines";

const line = (text: string, more: Partial<LogLine> = {}): LogLine => ({
  n: 1,
  time: 0,
  name: "Ann",
  text,
  ...more,
});
const d6 = (value: string) => ({ value, kind: "d6" });

test.each([
  ["one die has no sum", line("Ann rolled 5 (d6)."), { dice: [d6("5")] }],
  ["several have one", line("Ann rolled 5 (d6) + 2 (d6) = 7."), { dice: [d6("5"), d6("2")], sum: "7" }],
  ["a die may be cocked", line("Ann rolled cocked (d6)."), { dice: [d6("cocked")] }],
  ["chat is never a roll", line("rolled 6 (d6).", { chat: true }), undefined],
  ["a name is never a roll", line("rolled 6 (d6). left.", { name: "rolled 6 (d6)." }), undefined],
  ["a label is never a roll", line("Ann added rolled 6 (d6)."), undefined],
  ["other words are left as they are", line("Ann rolled away."), undefined],
])("reading a roll: %s", (_, line, roll) => expect(rollOf(line)).toEqual(roll));

describe("the recent lines", () => {
  const roll = line("Ann rolled 5 (d6).");
  const after = (lines: LogLine[], step: number) =>
    lines
      .reduce<Recent[]>((recent, line, n) => withRecent(recent, line, n * step), [])
      .map(({ line }) => line.text);
  const deeds = (...texts: string[]) => texts.map((text) => line(text));

  test.each([
    [
      "a roll outlasts a crowd of other lines",
      [roll, ...deeds("a", "b", "c", "d")],
      10,
      [roll.text, "b", "c", "d"],
    ],
    ["so does chat", [line("hi", { chat: true }), ...deeds("a", "b", "c", "d")], 10, ["hi", "b", "c", "d"]],
    [
      "the newest always shows",
      [roll, roll, roll, roll, line("a")],
      10,
      [roll.text, roll.text, roll.text, "a"],
    ],
    ["a roll stays longer", [roll, ...deeds("a", "b")], 10_000, [roll.text, "b"]],
  ])("%s", (_, lines, step, shown) => expect(after(lines, step)).toEqual(shown));
});
