import { expect, test } from "vitest";
import { placeAfter } from "./caret";

test.each([
  ["a change further on leaves it", "Ann |, Bo", "Ann |, Bo 4"],
  ["text that comes before it moves it on", "Ann, Bo |.", "Ann 3, Bo |."],
  ["text that goes before it moves it back", "Ann 3, Bo |.", "Ann, Bo |."],
  ["text that comes at it goes after it", "Ann|", "Ann| 3"],
  ["inside what went, it is where that was", "Ann, B|o, Cy", "Ann, |Cy"],
])("%s", (_, before, after) => {
  const [from, to] = [before, after].map((text) => text.replace("|", ""));
  expect(placeAfter(from, to, before.indexOf("|"))).toBe(after.indexOf("|"));
});
