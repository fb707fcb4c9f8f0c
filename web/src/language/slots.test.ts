import { afterEach, expect, test } from "vitest";
import { rich, t } from ".";
import { install } from "./catalogue";
import { fill } from "./fill";
import { parse, type Slot } from "./slots";

afterEach(() => install("en", {}));

function seeded(seed: number) {
  let state = seed * 7919 + 1;
  return (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

const written = (part: string | Slot) =>
  typeof part === "string" ? part : `{${[part.name, ...(part.forms ?? [])].join("|")}}`;

test("any text parses into parts that spell it again, and fills without losing a slot", () => {
  const scraps = ["{", "}", "|", "#", "a", "n", " ", "$&", "牌", "😀", "\n", "{a}", "{n|", "{constructor}"];
  for (let seed = 0; seed < 600; seed++) {
    const pick = seeded(seed);
    const text = Array.from({ length: pick(14) }, () => scraps[pick(scraps.length)]).join("");
    const parts = parse(text);
    expect(parts.map(written).join(""), `seed ${seed}`).toBe(text);
    expect(fill(text, { a: "{n}", n: pick(3) }), `seed ${seed}`).toHaveLength(parts.length);
  }
});

test("a sentence made of text and slots parses into the same ones", () => {
  const texts = ["a card", "# Karten", "张牌", " ", "$1", "“"];
  for (let seed = 0; seed < 300; seed++) {
    const pick = seeded(seed);
    const text = () => texts[pick(texts.length)];
    const parts = Array.from({ length: pick(5) }, (_, n): (string | Slot)[] => [
      ...(pick(2) ? [text()] : []),
      pick(2) ? { name: `v${n}` } : { name: `v${n}`, forms: [text(), text()] },
    ]).flat();
    expect(parse(parts.map(written).join("")), `seed ${seed}`).toEqual(parts);
  }
});

test.each([
  ["en", "{n|a card|# cards}", 1, "a card"],
  ["en", "{n|a card|# cards}", 0, "0 cards"],
  ["en", "{n|a card|# cards}", 1200, "1200 cards"],
  ["fr", "{n|# carte|# cartes}", 0, "0 carte"],
  ["fr", "{n|une carte|# cartes}", 0, "0 cartes"],
  ["zh-Hans", "{n|它|它们}", 1, "它"],
  ["zh-Hans", "{n|它|它们}", 2, "它们"],
  ["de", "{n} Zoll", 1.5, "1,5 Zoll"],
])("in %s, %s with %d reads %s", (tag, sentence, n, expected) => {
  install(tag, {});
  expect(fill(sentence, { n }).join("")).toBe(expected);
});

test("a player's text stays as it is, whatever it looks like", () => {
  expect(t("{a} and {b}", { a: "{b} $& #", b: "<b>" })).toBe("{b} $& # and <b>");
});

test("a translation orders the slots, a context tells meanings apart, and the rest stays English", () => {
  install("de", {
    "Press {key} now": "Jetzt {key} drücken",
    Back: "Zurück",
    "Back // of a card": "Rückseite",
  });
  const key = { type: "kbd" };
  expect(rich("Press {key} now", { key })).toEqual(["Jetzt ", key, " drücken"]);
  expect([t("Back"), t("Back", undefined, "of a card"), t("constructor")]).toEqual([
    "Zurück",
    "Rückseite",
    "constructor",
  ]);
});
