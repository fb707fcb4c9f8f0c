import { expect, test } from "vitest";
import { usualDeal } from "./dealing";

test.each([
  ["a plain deck deals one", {}, 2, 1],
  ["a deck with a hand's size deals that", { handSize: 5 }, 2, 5],
  ["a number holds for any company", { metadata: { dealsEach: 13 } }, 4, 13],
  ["a list goes by the number of players", { metadata: { dealsEach: [7, 7, 5] } }, 2, 7],
  ["and its last holds for more", { metadata: { dealsEach: [7, 7, 5] } }, 4, 5],
  ["what is no count is passed over", { metadata: { dealsEach: ["many", -1] } }, 2, 1],
])("%s", (_, deck, players, want) => {
  expect(usualDeal(deck, players)).toBe(want);
});
