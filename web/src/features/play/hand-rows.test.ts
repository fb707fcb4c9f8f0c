import { expect, test } from "vitest";
import { placeAt, rowsFor } from "./hand-rows";

test.each([
  ["an empty hand has one row", 0, 342, 76, { rows: 1, across: 0 }],
  ["twelve cards fit an upright phone", 12, 342, 76, { rows: 1, across: 12 }],
  ["a thirteenth makes two even rows", 13, 342, 76, { rows: 2, across: 7 }],
  ["twenty take two rows", 20, 342, 76, { rows: 2, across: 10 }],
  ["as they do on a phone on its side", 20, 273, 52, { rows: 2, across: 10 }],
  ["a whole deck takes no more than three", 52, 342, 76, { rows: 3, across: 18 }],
  ["a mouse gets one row of any length", 52, Number.POSITIVE_INFINITY, 76, { rows: 1, across: 52 }],
])("%s", (_, cards, room, card, rows) => {
  expect(rowsFor(cards, room, card)).toEqual(rows);
});

test.each([
  ["the back row's left end is the first", 0.01, 0.1, 0],
  ["beyond its right end is still that row", 1.4, -0.2, 9],
  ["the front row goes on from there", -0.2, 0.5, 10],
  ["below its right end is the last", 0.99, 1.2, 19],
])("%s", (_, x, y, place) => {
  expect(placeAt({ rows: 2, across: 10 }, x, y)).toBe(place);
});
