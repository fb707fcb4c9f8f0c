import { expect, test } from "vitest";
import { Quality } from "./quality";

const frames = (count: number, perSecond: number) => Array<number>(count).fill(1 / perSecond);

test.each([
  ["60 frames a second keep the full picture", frames(600, 60), "full"],
  ["so do the 30 of a phone that saves its battery", frames(600, 30), "full"],
  [
    "so do a few long stalls",
    [...frames(6, 4), ...frames(60, 60), ...frames(6, 4), ...frames(90, 60)],
    "full",
  ],
  [
    "a slow device goes down a level, and stays if that helps",
    [...frames(24, 15), ...frames(600, 60)],
    "medium",
  ],
  ["it goes on down if that does not, as far as there are levels", frames(600, 15), "low"],
])("%s", (_, intervals, level) => {
  const quality = new Quality();
  for (const seconds of intervals) quality.note({ seconds });
  expect(quality.level.value).toBe(level);
});

test("the player's choice stands however slow it is, and says nothing of the automatic one", () => {
  const quality = new Quality();
  quality.chosen.value = "medium";
  for (const seconds of frames(600, 5)) quality.note({ seconds });
  expect(quality.level.value).toBe("medium");
  quality.chosen.value = undefined;
  expect(quality.level.value).toBe("full");
});
