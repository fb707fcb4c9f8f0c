import { describe, expect, test } from "vitest";
import type { LogLine } from "../../net";
import { filtered, type Recent, withRecent } from "./lines";

const line = (text: string, more: Partial<LogLine> = {}): LogLine => ({
  n: 1,
  time: 0,
  name: "Ann",
  text,
  ...more,
});

describe("the recent lines", () => {
  const roll = line("Ann rolled 5 (d6).", { key: "rolled", values: { dice: [{ kind: "d6", value: 5 }] } });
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

test("a search finds a whisper by the name of its listener", () => {
  const whisper = line("psst", { chat: true, to: "p2", toName: "Mary" });
  expect(filtered([line("hi", { chat: true }), whisper], "Everything", "mary")).toEqual([whisper]);
});
