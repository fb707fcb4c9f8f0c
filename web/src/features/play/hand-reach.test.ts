import { expect, it } from "vitest";
import { isOutOfHand } from "./hand-reach";

const hand = { left: 200, right: 400, top: 300 };

it.each([
  { name: "just past the end of the hand", x: 406, y: 320, wasOut: false, out: false },
  { name: "far along the hand's row", x: 600, y: 320, wasOut: false, out: false },
  { name: "after a slip upwards", x: 300, y: 289, wasOut: false, out: false },
  { name: "lifted well above it", x: 300, y: 240, wasOut: false, out: true },
  { name: "lifted, and lowered to the table's near edge", x: 300, y: 270, wasOut: true, out: true },
  { name: "lifted, and lowered beside the hand", x: 600, y: 320, wasOut: true, out: true },
  { name: "brought back, but a little wide", x: 406, y: 290, wasOut: true, out: false },
])("a card $name is out of the hand: $out", ({ x, y, wasOut, out }) => {
  expect(isOutOfHand(hand, { clientX: x, clientY: y }, wasOut)).toBe(out);
});
