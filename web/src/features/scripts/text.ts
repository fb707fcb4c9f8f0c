// Breaks rich text into lines. The screen and the pieces draw the same lines.
import type { Span, Style } from "../../net";

export const FONT = 'Arial, "Liberation Sans", Helvetica, sans-serif';
/** A line's height, and how far its baseline is below its top, in sizes of its font. */
export const [LEADING, ASCENT] = [1.15, 0.92];

/** A span, or the part of one that is on a line. */
export interface Run extends Span {
  size: number;
  width: number;
}

export interface Line {
  runs: Run[];
  width: number;
  /** That of its largest font. */
  size: number;
}

export type Face = Pick<Span, "bold" | "italic">;

export const fontOf = ({ bold, italic }: Face, size: number) =>
  `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${FONT}`;

const widths = new Map<string, number>();
let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** The width of a text whose font has the size 1. */
export function widthOf(text: string, face: Face): number {
  const key = (face.bold ? "b" : " ") + text;
  let width = widths.get(key);
  if (width !== undefined) return width;
  pen ??= new OffscreenCanvas(1, 1).getContext("2d");
  if (!pen) return text.length / 2;
  pen.font = fontOf({ bold: face.bold }, 100);
  pen.fontKerning = "none";
  width = pen.measureText(text).width / 100;
  if (widths.size > 50_000) widths.clear();
  widths.set(key, width);
  return width;
}

/** A line may break after spaces, and around the characters of scripts that have none. */
const words = /\n|[\u2e80-\u9fff\uff00-\uffef]|[^\s\u2e80-\u9fff\uff00-\uffef]+|[^\S\n]+/g;

export function breakLines(spans: readonly Span[], size: number, width = Number.POSITIVE_INFINITY): Line[] {
  const lines: Line[] = [{ runs: [], width: 0, size }];
  let breakable = false;
  for (const span of spans) {
    const own = (span.size ?? size) * (span.shift ? 0.7 : 1);
    let run: Run | undefined;
    for (const word of span.text.match(words) ?? []) {
      const [wide, blank] = [widthOf(word, span) * own, word.trim() === ""];
      let line = lines[lines.length - 1];
      const wraps =
        !blank && (breakable || word >= "\u2e80") && line.width > 0 && line.width + wide > width + 0.5;
      if (word === "\n" || wraps) {
        if (wraps) trimEnd(line);
        line = { runs: [], width: 0, size };
        lines.push(line);
        run = undefined;
      }
      breakable = blank;
      if (word === "\n") continue;
      if (!run) {
        run = { ...span, text: "", size: own, width: 0 };
        line.size = Math.max(line.runs.length > 0 ? line.size : 0, span.size ?? size);
        line.runs.push(run);
      }
      run.text += word;
      run.width += wide;
      line.width += wide;
    }
  }
  return lines;
}

function trimEnd(line: Line): void {
  const run = line.runs[line.runs.length - 1];
  const text = run.text.trimEnd();
  const spare = widthOf(run.text.slice(text.length), run) * run.size;
  Object.assign(run, { text, width: run.width - spare });
  line.width -= spare;
}

export const heightOf = (lines: readonly Line[]) => lines.reduce((sum, { size }) => sum + size * LEADING, 0);

export const widestOf = (lines: readonly Line[]) =>
  lines.reduce((most, { width }) => Math.max(most, width), 0);

export function styled(spans: readonly Span[], { fontStyle = "" }: Style): readonly Span[] {
  const [bold, italic] = [fontStyle.includes("bold"), fontStyle.includes("italic")];
  return bold || italic
    ? spans.map((span) => ({ ...span, bold: bold || span.bold, italic: italic || span.italic }))
    : spans;
}

export const DEFAULT_SIZE = 14;

/** The lines that an element shows in a box. The first always shows, since fonts differ in their heights. */
export function fitLines(text: readonly Span[], style: Style, width: number, height: number): Line[] {
  const spans = styled(text, style);
  const at = (size: number) =>
    breakLines(spans, size, style.horizontalOverflow === "overflow" ? undefined : width);
  let size = style.fontSize ?? DEFAULT_SIZE;
  if (style.resizeTextForBestFit) {
    size = style.resizeTextMinSize ?? 10;
    for (let above = (style.resizeTextMaxSize ?? 40) + 1; above - size > 1; ) {
      const middle = Math.ceil((size + above - 1) / 2);
      const lines = at(middle);
      if (heightOf(lines) <= height && widestOf(lines) <= width + 0.5) size = middle;
      else above = middle;
    }
  }
  let lines = at(size);
  if (style.verticalOverflow === "overflow") return lines;
  const room = height + size / 2;
  // The manual's default is to overflow. Wrapping is better, but not at the price of cutting words off.
  if (!style.horizontalOverflow && heightOf(lines) > room) lines = breakLines(spans, size);
  let used = 0;
  return lines.filter((line, n) => {
    used += line.size * LEADING;
    return n === 0 || used <= room;
  });
}
