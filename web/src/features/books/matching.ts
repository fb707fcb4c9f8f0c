import type { Run } from "./volume";

/** The characters of one run from `from` up to `to`. */
export interface Span {
  run: number;
  from: number;
  to: number;
}

/** Drops case, accents, ligatures and hyphens, and makes quotes and spaces plain. */
const fold = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[-\u00ad\u2010\u2011]/g, "")
    .replace(/ς/g, "σ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ");

/** Scripts that put no space between words, and so none at the end of a line. */
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]$/u;

/** Finds a phrase on a page, even across lines. Each match is the spans that it covers. */
export function matches(runs: readonly Pick<Run, "text" | "endsLine">[], phrase: string): Span[][] {
  const wanted = fold(phrase).trim();
  if (!wanted) return [];
  let text = "";
  let spaced = false;
  /** Where each unit of `text` comes from. */
  const origins: (Span | undefined)[] = [];
  const add = (folded: string, origin?: Span) => {
    if (folded === " " && spaced) return;
    if (folded) spaced = folded.endsWith(" ");
    text += folded;
    for (let n = 0; n < folded.length; n++) origins.push(origin);
  };
  let last = "";
  for (const [run, { text: letters, endsLine }] of runs.entries()) {
    let from = 0;
    for (last of letters) {
      add(fold(last), { run, from, to: from + last.length });
      from += last.length;
    }
    const hyphenated = fold(last) === "";
    if (endsLine && !hyphenated && !unspaced.test(last)) add(" ");
  }

  const found: Span[][] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    const spans: Span[] = [];
    for (const origin of origins.slice(at, at + wanted.length)) {
      const latest = spans.at(-1);
      if (origin && latest?.run === origin.run) latest.to = origin.to;
      else if (origin) spans.push({ ...origin });
    }
    found.push(spans);
  }
  return found;
}
