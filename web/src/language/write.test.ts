import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { read } from "./collect.mjs";
import { digest } from "./digest.mjs";
import { hostSource, numberSentences, partition, partsOf } from "./write.mjs";

test("a sentence comes later only if all code that words it waits for that part", () => {
  const texts: Record<string, string> = {
    "src/main": `t("Shared"); table.load(t("Pens"), () => import("./pens"), use); import("./tab");
      onDemand(t("Shared"), () => import("./steps")); withSentences(() => import("./admin"));`,
    "src/steps": `t("Step"); t('Is "{name}" yours?')`,
    "src/admin": `t("Rooms")`,
    "src/pens": `t("Shared"); t("Eraser"); import("./ink");`,
    "src/ink": `t("Ink", undefined, "noun")`,
    "src/tab": `t("Tab"); t('Say "hello"')`,
  };
  const importing = (...names: string[]) => ({
    imports: names.map((name) => ({ path: `src/${name}`, original: `./${name}`, kind: "dynamic-import" })),
  });
  const inputs = {
    "src/main": importing("pens", "tab", "steps", "admin"),
    "src/steps": importing(),
    "src/admin": importing(),
    "src/pens": importing("ink"),
    "src/ink": importing(),
    "src/tab": importing(),
  };
  const partOf = partition("src/main", inputs, (name: string) => texts[name], ["Tab", "Rooms", "left."]);
  for (const entry of ["Shared", "Pens", "Tab", 'Say "hello"']) expect(partOf(entry), entry).toBe("first");
  for (const entry of ["Eraser", "Ink // noun", "Step", 'Is "{name}" yours?', "Rooms"])
    expect(partOf(entry), entry).toBe("later");
  expect(partOf("left.")).toBeUndefined();
});

test("each of the host's sentences gets a number in place of its English", () => {
  const source = readFileSync(new URL(`../../${hostSource}`, import.meta.url), "utf8");
  const { code, entries } = numberSentences(source);
  expect(entries).toEqual(read(hostSource, source).entries);
  expect(read(hostSource, code).entries).toEqual([]);
  expect(code).toContain(`["added", (v) => numbered(${entries.indexOf("added {piece}.")}, { piece: `);
});

test("the first part has the host's sentences by number, in English where a catalogue lacks one", () => {
  const catalogue = { "left.": "geht.", Roll: "Würfeln", Pen: "Stift" };
  const parts: Record<string, string> = { Roll: "first", Pen: "later" };
  expect(partsOf(catalogue, (entry: string) => parts[entry], ["left.", "White // built in"])).toEqual({
    first: { 0: "geht.", 1: "White", [digest("Roll")]: "Würfeln" },
    later: { [digest("Pen")]: "Stift" },
  });
});
