import { describe, expect, test } from "vitest";
import { collect } from "./collect.mjs";
import { english, languages } from "./languages";
import { parse } from "./slots";
import { readCatalogues } from "./write.mjs";

const { entries, names, unliteral, unwrapped } = collect();
const catalogues: Record<string, Record<string, string>> = await readCatalogues();

/** The names of a sentence's slots, and any brace that is not part of one. */
function slotsOf(sentence: string): string[] {
  const found = parse(sentence).flatMap((part) =>
    typeof part === "string" ? (part.match(/[{}]/g) ?? []) : part.name,
  );
  return [...new Set(found)].sort();
}

test("every sentence is a plain literal", () => expect(unliteral).toEqual([]));

test("no text or label is left in English for everyone", () => expect(unwrapped).toEqual([]));

test("each language on offer has a catalogue, and is marked as a machine's translation", () => {
  const marked = languages.filter((language) => language !== english && language.note);
  expect(marked.map(({ code }) => code).sort()).toEqual(Object.keys(catalogues));
  expect(marked).toHaveLength(languages.length - 1);
});

describe.each(Object.entries(catalogues))("%s.json", (_, catalogue) => {
  test("has exactly the page's sentences (`npm run sentences` lists them)", () => {
    expect(
      [...entries.keys()].filter((entry) => !catalogue[entry]),
      "lacking",
    ).toEqual([]);
    expect(
      Object.keys(catalogue).filter((entry) => !entries.has(entry)),
      "too many",
    ).toEqual([]);
  });

  test("keeps each sentence's slots", () => {
    const differs = ([entry, translation]: [string, string]) =>
      String(slotsOf(entry.split(" // ")[0])) !== String(slotsOf(translation));
    expect(Object.entries(catalogue).filter(differs)).toEqual([]);
  });

  test("gives no two actions one name, since the later would replace the earlier", () => {
    const clashes = (name: string) =>
      names.some((other: string) => other !== name && catalogue[other] === catalogue[name]);
    expect(names.filter(clashes)).toEqual([]);
  });
});
