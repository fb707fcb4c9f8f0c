import { expect, test } from "vitest";
import { read } from "./collect.mjs";

test.each([
  ['t("Roll")', { entries: ["Roll"] }],
  ['rich("Press {key}", { key }, "verb")', { entries: ["Press {key} // verb"] }],
  ["t(words)", { unliteral: ["a.tsx:1"] }],
  ['t("Roll " + count)', { unliteral: ["a.tsx:1"] }],
  ['t("Roll", undefined, kind)', { unliteral: ["a.tsx:1"] }],
  ["<p>Roll</p>", { unwrapped: ["a.tsx:1 Roll"] }],
  ['<p>{ready ? t("Roll") : "Wait"}</p>', { entries: ["Roll"], unwrapped: ["a.tsx:1 Wait"] }],
  ['<a aria-label={name || "Roll"} class="wide" />', { unwrapped: ["a.tsx:1 Roll"] }],
  ['add({ name: t("Roll"), run })', { entries: ["Roll"], names: ["Roll"] }],
  ['add({ name: "Roll", run })', { unwrapped: ["a.tsx:1 Roll"] }],
  ['toast({ text: "It is done." })', { unwrapped: ["a.tsx:1 It is done."] }],
  ["<p>Baize · <kbd>Tab</kbd> <b translate={false}>Mods</b></p>", {}],
])("%s", (source, found) => {
  expect(read("a.tsx", source)).toEqual({ entries: [], names: [], unliteral: [], unwrapped: [], ...found });
});
