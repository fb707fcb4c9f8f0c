import { expect, test } from "vitest";
import { fit, numeral, wrap } from "./text";

const letters = (line) => [...line].length;

test.each([
  ["breaks at spaces", "to be or not", ["to be", "or", "not"]],
  ["keeps line ends and empty lines", "a\n\nb", ["a", "", "b"]],
  ["breaks a word that is wider than a line", "a abcdefg h", ["a", "abcde", "fg h"]],
  ["never breaks inside a character", "🎲🎲🎲🎲🎲🎲", ["🎲🎲🎲🎲🎲", "🎲"]],
])("wrap %s", (_, text, lines) => {
  expect(wrap(text, (line) => letters(line) <= 5)).toEqual(lines);
});

test.each([
  ["keeps short text at full size", "Hi", /^Hi$/, 10],
  ["shrinks to keep a word whole", "Necromancer", /^Necromancer$/, 4],
  ["shrinks until every line fits", "one two three four five", /five$/, 5],
  ["ends what cannot fit with an ellipsis", "word ".repeat(200), /…$/, 2.7],
])("fit %s", (_, text, ending, least) => {
  const { size, lines } = fit(text, { width: 50, height: 30, size: 10 }, letters);
  expect(lines.at(-1)).toMatch(ending);
  expect(size).toBeGreaterThanOrEqual(least);
  expect(lines.length * size).toBeLessThanOrEqual(30);
  expect(Math.max(...lines.map(letters)) * size).toBeLessThanOrEqual(50);
});

test.each([
  [0.1 + 0.2, "0.3"],
  [-4, "−4"],
  [-0.001, "0"],
])("%d is shown as %s", (value, shown) => {
  expect(numeral(value)).toBe(shown);
});
