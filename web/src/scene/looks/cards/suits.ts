import { at, fill, type Pen } from "../drawing";

export const PAPER = "#fcf9f1";
export const RED = "#c81e2b";
export const BLACK = "#17161c";

/** Outlines about the origin, 100 high. */
const OUTLINES: Record<string, string> = {
  S: "M0-50C10-30 44-12 44 13C44 36 15 41 4 22C5 36 9 44 17 50H-17C-9 44-5 36-4 22C-15 41-44 36-44 13C-44-12-10-30 0-50Z",
  H: "M0 50C-10 28-46 4-46-22C-46-52-8-57 0-26C8-57 46-52 46-22C46 4 10 28 0 50Z",
  D: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
  C: "M-11-7A23 23 0 1 1 11-7A23 23 0 1 1 4 20C5 36 9 44 17 50H-17C-9 44-5 36-4 20A23 23 0 1 1-11-7Z",
};

export function inkOf(suit: string): string {
  return suit === "H" || suit === "D" ? RED : BLACK;
}

export function drawSuit(
  pen: Pen,
  suit: string,
  x: number,
  y: number,
  height: number,
  color = inkOf(suit),
): void {
  at(pen, x, y, () => fill(pen, color, OUTLINES[suit]), 0, height / 100);
}
