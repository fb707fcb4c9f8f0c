import type { Pen } from "./drawing";

const FONT = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';
const LEADING = 1.22;
/** Text shrinks to this share of its wanted size before it is cut short. */
const SMALLEST = 0.3;

/** A box about a centre, and the largest size of type to set in it. */
export interface Setting {
  x?: number;
  y?: number;
  width: number;
  height: number;
  size: number;
}

/** Breaks text at spaces and line ends, and inside a word that is wider than a line. */
export function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split(/\r?\n/)) {
    let line = "";
    for (const word of paragraph.split(/\s+/).filter(Boolean)) {
      if (line && fits(`${line} ${word}`)) {
        line += ` ${word}`;
        continue;
      }
      if (line) lines.push(line);
      line = "";
      for (const letters of fits(word) ? [word] : word) {
        if (line && !fits(line + letters)) {
          lines.push(line);
          line = "";
        }
        line += letters;
      }
    }
    lines.push(line);
  }
  return lines;
}

/** Finds the largest type in which text fits its box. `measure` gives a line's width in type of size 1. */
export function fit(
  text: string,
  box: Setting,
  measure: (line: string) => number,
): { size: number; lines: string[] } {
  const widest = text.split(/\s+/).reduce((width, word) => Math.max(width, measure(word)), 0);
  const whole = (0.99 * box.width) / widest;
  // Shrinking keeps a long word whole. A run too long for that, such as Japanese, is broken instead.
  let size = whole >= box.size * SMALLEST ? Math.min(box.size, whole) : box.size;
  for (; ; size *= 0.92) {
    const lines = wrap(text, (line) => measure(line) * size <= box.width);
    const room = Math.max(1, Math.floor(box.height / (size * LEADING)));
    if (lines.length <= room) return { size, lines };
    if (size <= box.size * SMALLEST) {
      return { size, lines: [...lines.slice(0, room - 1), `${[...lines[room - 1]].slice(0, -1).join("")}…`] };
    }
  }
}

/** Writes one centred line, squeezed if it is wider than `width`. */
export function letter(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  size: number,
  color: string,
  width?: number,
): void {
  pen.font = `700 ${size}px ${FONT}`;
  pen.fillStyle = color;
  pen.textAlign = "center";
  pen.fillText(text, x, y + size * 0.36, width);
}

/** Writes any text centred in a box, wrapped and shrunk until it fits. */
export function write(pen: Pen, text: string, color: string, box: Setting, weight = 700): void {
  pen.font = `${weight} 100px ${FONT}`;
  const { size, lines } = fit(text.slice(0, 2000), box, (line) => pen.measureText(line).width / 100);
  pen.font = `${weight} ${size}px ${FONT}`;
  pen.fillStyle = color;
  pen.textAlign = "center";
  lines.forEach((line, i) => {
    pen.fillText(
      line,
      box.x ?? 0,
      (box.y ?? 0) + size * (0.36 + LEADING * (i - (lines.length - 1) / 2)),
      box.width,
    );
  });
}

/** A number as a piece shows it: no more than two decimals. */
export function numeral(value: number): string {
  return String(Math.round(value * 100) / 100).replace("-", "−");
}
