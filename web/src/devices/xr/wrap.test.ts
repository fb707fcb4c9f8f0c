import { expect, test } from "vitest";
import { wrap } from "./wrap";

test.each([
  ["words stay whole", "lead a  low heart", ["lead a", "low", "heart"]],
  ["a text with no spaces loses nothing", "手札は十三枚ずつ配ります", ["手札は十三枚", "ずつ配ります"]],
  ["a long word goes on from the one before", "a lighthouse is", ["a ligh", "thouse", "is"]],
  ["a letter keeps its accent", "aaaaae\u0301", ["aaaaa", "e\u0301"]],
  ["a blank text has no line", " ", []],
])("%s", (_, text, lines) => {
  expect(wrap(text, (line) => line.length <= 6)).toEqual(lines);
});
