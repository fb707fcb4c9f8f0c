import { expect, it } from "vitest";
import type { View } from "../net";
import type { Prefab } from "../scene/looks";
import { describe, totals } from "./describe";

const kinds = ["deck", "bag", "chip", "counter", "die", "card"] as const;
const catalog = new Map<string, Prefab>(
  kinds.map((kind) => [kind, { name: kind, label: kind, kind, look: kind, size: [1, 1, 1], color: "#fff" }]),
);
const piece = (prefab: string, fields: Partial<View> = {}): View => ({ id: prefab, prefab, ...fields });

it.each([
  ["a deck tells its count", piece("deck", { count: 1 }), "1 card"],
  ["an emptied deck says so", piece("deck"), "Empty"],
  ["an infinite bag has no count", piece("bag", { count: 1, infinite: true }), "Never runs out"],
  ["a stack tells its total", piece("chip", { count: 12, value: 100 }), "12 × 100 = 1,200"],
  ["one chip tells its value", piece("chip", { value: 5 }), "5"],
  ["chips with no value are counted", piece("chip", { count: 3 }), "3 chips"],
  ["a counter starts at nought", piece("counter"), "0"],
  ["a die in the air has no value", piece("die"), ""],
  ["a die tells its word", piece("die", { face: "Hit" }), "Hit"],
  ["a card tells nothing", piece("card", { value: 3 }), ""],
])("%s", (_, view, words) => expect(describe(view, catalog)).toBe(words));

it.each([
  [
    "chips and dice add up apart",
    [piece("chip", { count: 2, value: 5 }), piece("die", { value: 4 })],
    "10 in chips, 4 on 1 die",
  ],
  ["dice have no sum while one rolls", [piece("die", { value: 4 }), piece("die")], ""],
  ["a word adds nothing", [piece("die", { value: 4 }), piece("die", { face: "Hit" })], "4 on 2 dice"],
  ["other pieces have none", [piece("counter", { value: 4 })], ""],
])("%s", (_, views, words) => expect(totals(views, catalog)).toBe(words));
