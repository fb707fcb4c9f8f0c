import { expect, test } from "vitest";
import { matches } from "./matching";

/** A bar ends a run, and a newline ends its line too. */
const runsOf = (page: string) =>
  page
    .split(/(?<=[|\n])/)
    .map((text) => ({ text: text.replace(/[|\n]$/, ""), endsLine: text.endsWith("\n") }));

test.each([
  ["case does not matter", "Draw a card. DRAW two.", "draw", ["Draw", "DRAW"]],
  ["nor do accents", "Un dé à jouer", "de a", ["dé à"]],
  ["a ligature is its letters", "Shufﬂe it", "shuffle", ["Shufﬂe"]],
  ["a phrase goes on in the next line", "the first \nplayer", "first  player", ["first |player"]],
  ["a word may be broken at a line's end", "move-\nment", "movement", ["move|ment"]],
  ["a hyphen may be typed", "face-\nup", "face-up", ["face|up"]],
  ["a word may change its font", "V|ictory", "victory", ["V|ictory"]],
  ["two words are not one", "the\nattack", "heat", []],
  ["Japanese has no space at a line's end", "手\n札", "手札", ["手|札"]],
  ["a curly apostrophe is a plain one", "owner’s", "owner's", ["owner’s"]],
  ["signs are themselves", "1d6 (+2) .*", "(+2)", ["(+2)"]],
  ["a blank finds nothing", "a - b", " - ", []],
])("%s", (_, page, phrase, want) => {
  const runs = runsOf(page);
  const found = matches(runs, phrase).map((spans) =>
    spans.map(({ run, from, to }) => runs[run].text.slice(from, to)).join("|"),
  );
  expect(found).toEqual(want);
});
