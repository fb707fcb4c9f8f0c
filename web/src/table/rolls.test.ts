import { expect, test } from "vitest";
import type { LogLine } from "../net";
import { rollOf } from "./rolls";

const one = { dice: [{ kind: "d6", value: 5 }] };
const two = {
  dice: [
    { kind: "d6", value: 5 },
    { kind: "d8", value: 2 },
  ],
  sum: 7,
};

test.each<[string, Partial<LogLine>, unknown]>([
  ["one die has no sum", { key: "rolled", values: one }, one],
  ["several have one", { key: "rolled-many", values: two }, two],
  ["the wording does not matter", { key: "rolled", values: one, text: "Ann threw a five." }, one],
  ["chat is never a roll", { chat: true }, undefined],
  ["a label is never a roll", { key: "added", values: { piece: "rolled 6 (d6)" } }, undefined],
  ["a line that was stored without a key is plain text", {}, undefined],
])("reading a roll: %s", (_, fields, roll) =>
  expect(rollOf({ n: 1, time: 0, name: "Ann", text: "Ann rolled 6 (d6).", ...fields })).toEqual(roll),
);
