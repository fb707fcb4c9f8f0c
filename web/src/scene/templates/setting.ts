// Sets a text with icons in a box. Lengths are in ems, until a size has been found.

/** A run of letters in one style, or an icon. */
export interface Atom {
  text: string;
  icon: boolean;
  bold: boolean;
  italic: boolean;
}

export interface Line {
  /** From the left, each at its distance from the line's start. */
  atoms: (Atom & { x: number })[];
  width: number;
  top: number;
}

export interface Setting {
  /** The length of an em, in the box's units. */
  size: number;
  lines: Line[];
  height: number;
  /** The text did not fit even in the smallest type, and ends with an ellipsis. */
  cut: boolean;
}

type Measure = (atom: Atom) => number;

/** What no line ends within. */
interface Word {
  atoms: (Atom & { width: number })[];
  width: number;
  /** The space before it. */
  gap: number;
}

interface Paragraph {
  words: Word[];
  /** It runs from right to left. */
  mirrored: boolean;
}

export const LEADING = 1.24;
const PARAGRAPH_GAP = 0.3;
const SPACE = 0.26;
/** Type shrinks to this share of its size, and then the text is cut. */
const SMALLEST = 0.4;

/** Its stars touch its words. A lone star between terms, as in "2*X", or before a slash is only a sign. */
const EMPHASIS =
  /(\*{2,3})(?=[^\s*])(.*?[^\s*])\1|(?<![\p{N}\p{LC})}])\*(?=[^\s*/])(.*?[^\s*/])\*(?![\p{N}\p{LC}({])/u;
/** A space, a letter that a line may end after, or any other. */
const PLAIN =
  /\s+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][、。，！？」）]*|[^\s{*\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|./u;
const ICON = /\{[^{}\n]{1,200}\}/u;
const TOKEN = new RegExp([ICON, EMPHASIS, PLAIN].map(({ source }) => source).join("|"), "gu");
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u;

function atomsOf(text: string, isIcon: (name: string) => boolean, bold = false, italic = false): Atom[] {
  return [...text.matchAll(TOKEN)].flatMap(([token, stars, strong, slanted]) => {
    if (stars) return atomsOf(strong, isIcon, true, italic || stars.length === 3);
    if (slanted) return atomsOf(slanted, isIcon, bold, true);
    const name = /^\{(.+)\}$/.exec(token)?.[1];
    const icon = name !== undefined && isIcon(name);
    return { text: icon ? name : token, icon, bold, italic };
  });
}

function wordsOf(atoms: Atom[], measure: Measure): Word[] {
  const words: Word[] = [];
  let [open, gap] = [false, 0];
  for (const atom of atoms) {
    if (!atom.text.trim()) {
      [open, gap] = [false, SPACE];
      continue;
    }
    const [width, unspaced] = [measure(atom), !atom.icon && UNSPACED.test(atom.text)];
    const last = words.at(-1);
    if (atom.icon && !open && last && /^[-+−]?\d+$/.test(last.atoms.map(({ text }) => text).join(""))) {
      // A number stays on one line with the icon that it counts.
      last.atoms[last.atoms.length - 1].width += gap / 2;
      last.width += gap / 2;
    } else if (!open || unspaced) words.push({ atoms: [], width: 0, gap });
    const word = words[words.length - 1];
    word.atoms.push({ ...atom, width });
    word.width += width;
    [open, gap] = [!unspaced, 0];
  }
  return words;
}

/** Makes a word of each letter and icon of one that no line can hold. */
function shattered({ atoms, gap }: Word, measure: Measure): Word[] {
  return atoms
    .flatMap((atom) =>
      atom.icon ? [atom] : (atom.text.match(/\P{M}\p{M}*/gu) ?? []).map((text) => ({ ...atom, text })),
    )
    .map((atom, i) => ({
      atoms: [{ ...atom, width: measure(atom) }],
      width: measure(atom),
      gap: i ? 0 : gap,
    }));
}

function linesOf(paragraphs: Paragraph[], room: number): Line[] {
  const lines: Line[] = [];
  let top = 0;
  for (const { words, mirrored } of paragraphs) {
    for (let next = 0; next < words.length; top += LEADING) {
      const placed: (Word["atoms"][number] & { x: number })[] = [];
      let width = 0;
      do {
        if (placed.length > 0) width += words[next].gap;
        for (const atom of words[next].atoms) {
          placed.push({ ...atom, x: width });
          width += atom.width;
        }
      } while (++next < words.length && width + words[next].gap + words[next].width <= room);
      const atoms = mirrored ? placed.map((atom) => ({ ...atom, x: width - atom.x - atom.width })) : placed;
      lines.push({ atoms, width, top });
    }
    top += PARAGRAPH_GAP;
  }
  return lines;
}

/** Narrows the lines for as long as they stay as few, so that the last is not left with one word. */
function evened(paragraphs: Paragraph[], room: number): Line[] {
  let lines = linesOf(paragraphs, room);
  for (let share = 0.95; share > 0.5 && lines.length > paragraphs.length; share -= 0.05) {
    const narrower = linesOf(paragraphs, room * share);
    if (narrower.length > lines.length) break;
    lines = narrower;
  }
  return lines;
}

const heightOf = (lines: Line[]) => (lines.at(-1)?.top ?? 0) + LEADING;

/** Finds the largest type, up to `size`, in which a text fits. It knows **bold**, *italic* and {icons}. */
export function set(
  text: string,
  box: { width: number; height: number; size: number; even?: boolean },
  measure: Measure,
  isIcon: (name: string) => boolean,
): Setting {
  const largest = Math.min(box.size, box.height / LEADING);
  const smallest = largest * SMALLEST;
  const paragraphs = text.split("\n").map((paragraph) => ({
    words: wordsOf(atomsOf(paragraph, isIcon), measure).flatMap((word) =>
      word.width * smallest > box.width ? shattered(word, measure) : word,
    ),
    mirrored: RIGHT_TO_LEFT.test(paragraph),
  }));
  const widest = paragraphs
    .flatMap(({ words }) => words)
    .reduce((most, { width }) => Math.max(most, width), 0);
  for (let size = Math.min(largest, box.width / widest); ; size = Math.max(size * 0.96, smallest)) {
    const lines = linesOf(paragraphs, box.width / size);
    const fits = ({ top }: Line) => (top + LEADING) * size <= box.height * 1.001;
    if (lines.every(fits)) {
      const even = box.even ? evened(paragraphs, box.width / size) : lines;
      return { size, lines: even, height: heightOf(lines), cut: false };
    }
    if (size > smallest) continue;
    const kept = lines.filter(fits);
    const last = kept[kept.length - 1];
    const end = last.atoms.pop();
    if (end) last.atoms.push({ ...end, text: "…", icon: false });
    return { size, lines: kept, height: heightOf(kept), cut: true };
  }
}
