import { expect, test } from "vitest";
import { type Atom, LEADING, set } from "./setting";
import { filled } from "./slots";

const measure = ({ text, icon }: Atom) => (icon ? 1 : [...text].length / 2);
const setIn = (text: string, width = 10, height = 10) =>
  set(text, { width, height, size: 1 }, measure, (name) => name === "fire");
const marked = ({ text, icon, bold, italic }: Atom) =>
  icon ? `<${text}>` : `${bold ? "B:" : ""}${italic ? "I:" : ""}${text}`;

test.each([
  ["an icon is set among words", "Deal 2{fire}.", "Deal 2 <fire> ."],
  ["an unknown icon stays text", "{frost}", "{frost}"],
  ["stars make emphasis", "**Guard {fire}** *now*", "B:Guard <fire> I:now"],
  ["stars between numbers stay", "2 * 3 * 4", "2 * 3 * 4"],
  ["stars inside a sum stay", "2*X 3*Y", "2 * X 3 * Y"],
  ["stars that stand for values stay", "*/* */*", "* / * * / *"],
  ["lines break at spaces", "aaaaaaaaaaaa bbbbbbbbbbbb", "aaaaaaaaaaaa/bbbbbbbbbbbb"],
  ["an icon keeps its comma", "aaaaaaaaaaaaaaaaa {fire},", "aaaaaaaaaaaaaaaaa/<fire> ,"],
  ["a number keeps its icon", "aaaaaaaaaaaaaaaaa 2 {fire}", "aaaaaaaaaaaaaaaaa/2 <fire>"],
])("%s", (_, text, want) => {
  expect(
    setIn(text)
      .lines.map(({ atoms }) => atoms.map(marked).join(" "))
      .join("/"),
  ).toBe(want);
});

test.each([
  ["a short text keeps its size", "Nap.", false, false],
  ["a long text shrinks", "word ".repeat(60), true, false],
  ["a long word shrinks whole", "x".repeat(40), true, false],
  ["a word that no line holds is broken", "x".repeat(120), false, false],
  ["Japanese breaks anywhere", "火".repeat(100), false, false],
  ["an endless text is cut", "word ".repeat(900), true, true],
])("%s, and stays in its box", (_, text, shrinks, cut) => {
  const setting = setIn(text);
  expect([setting.size < 1, setting.cut]).toEqual([shrinks, cut]);
  for (const { width, top } of setting.lines)
    expect(Math.max(width, top + LEADING) * setting.size).toBeLessThan(10.02);
});

test("Hebrew starts at the right", () => {
  const [first, second] = setIn("שלום עולם").lines[0].atoms;
  expect(first.x).toBeGreaterThan(second.x);
});

test.each([
  ["a column is found in any case", "[cost] gold", "3 gold"],
  ["a heading may have brackets", "[Range [m]]", "9"],
  ["a line of empty columns is left out", "Armour [Armour]\n[name]", "Wolf"],
  ["the text comes without the values", "[text]", "Bite."],
  ["others are those that no layer shows", "[others]", "**Range [m]:** 9"],
  ["each line of a cell is emphasised", "*[Quote]*", "*Run.*\n*Hide.*"],
])("%s", (_, text, want) => {
  const values = { Cost: "3", "Range [m]": "9", Quote: "Run.\nHide." };
  const face = {
    label: "Wolf",
    text: "Cost: 3\nRange [m]: 9\nQuote: Run.\nHide.\nBite.",
    fields: { template: "", values },
  };
  expect(
    filled(text, { size: [63, 88], layers: [{ box: [0, 0, 9, 9], text: "[Cost] [quote]" }] }, face),
  ).toBe(want);
});
