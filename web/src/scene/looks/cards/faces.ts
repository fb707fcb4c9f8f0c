import { at, bothWays, circle, fill, LIGHT_INK, type Pen, panel, stroke } from "../drawing";
import { letter, write } from "../text";
import { drawCourt, drawJester } from "./court";
import { BLACK, drawSuit, inkOf, PAPER, RED } from "./suits";

// Every picture here is drawn about the centre of a card of this size.
export const WIDTH = 500;
export const HEIGHT = 700;

/** The names of the standard cards. */
export const STANDARD = [..."SHDC"]
  .flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit))
  .concat("JK");

/** Where the pips of a number card go: columns are -1, 0 and 1, and rows run from -1 to 1. */
export function pipsOf(count: number): number[][] {
  const sides = count < 4 ? [] : count < 6 ? [-1, 1] : count < 9 ? [-1, 0, 1] : [-1, -1 / 3, 1 / 3, 1];
  const middle = [[], [0], [-1, 1], [-1, 0, 1], [], [0], [], [-0.5], [-0.5, 0.5], [0], [-2 / 3, 2 / 3]][
    count
  ];
  return [
    ...sides.flatMap((row) => [
      [-1, row],
      [1, row],
    ]),
    ...middle.map((row) => [0, row]),
  ];
}

function drawAce(pen: Pen, suit: string): void {
  drawSuit(pen, suit, 0, 0, suit === "S" ? 300 : 230);
  if (suit !== "S") return;
  drawSuit(pen, suit, 0, -12, 130, "#e9b83c");
  drawSuit(pen, "D", 0, -8, 44, BLACK);
}

export function drawStandard(pen: Pen, face: string): void {
  fill(pen, PAPER, panel(WIDTH, HEIGHT));
  if (face === "JK") {
    drawJester(pen);
    bothWays(pen, () => {
      for (let i = 0; i < 5; i++) letter(pen, "JOKER"[i], -200, -290 + i * 64, 70, RED);
    });
    return;
  }
  const [rank, suit] = face;
  if (rank === "A") drawAce(pen, suit);
  else if ("JQK".includes(rank)) drawCourt(pen, rank, suit);
  else {
    for (const [column, row] of pipsOf(rank === "T" ? 10 : Number(rank))) {
      at(pen, column * 76, row * 228, () => drawSuit(pen, suit, 0, 0, 86), row > 0 ? Math.PI : 0);
    }
  }
  bothWays(pen, () => {
    letter(pen, rank === "T" ? "10" : rank, -180, -264, 144, inkOf(suit), 110);
    drawSuit(pen, suit, -180, -150, 88);
  });
}

/** Draws a back, but for its ground, which is left clear for the card's colour. */
export function drawBack(pen: Pen): void {
  const border = panel(WIDTH, HEIGHT);
  border.addPath(panel(440, 640, 18));
  pen.fillStyle = PAPER;
  pen.fill(border, "evenodd");
  pen.save();
  const field = panel(400, 600, 8);
  field.addPath(circle(0, 0, 122));
  pen.clip(field, "evenodd");
  fill(pen, "#0002", field);
  for (let row = -6; row <= 6; row++) {
    for (let column = -4; column <= 4; column++) {
      if ((row + column) % 2) drawSuit(pen, "D", column * 50, row * 50, 22, `${LIGHT_INK}cc`);
      else stroke(pen, `${LIGHT_INK}88`, 3, circle(column * 50, row * 50, 50));
    }
  }
  pen.restore();
  stroke(pen, LIGHT_INK, 5, panel(400, 600, 8));
  stroke(pen, LIGHT_INK, 6, circle(0, 0, 122));
  stroke(pen, "#e9c46a", 3, circle(0, 0, 106));
  for (let i = 0; i < 8; i++) {
    const petal = () => fill(pen, i % 2 ? "#e9c46a" : LIGHT_INK, "M0-22Q30-56 0-98Q-30-56 0-22Z");
    at(pen, 0, 0, petal, (i * Math.PI) / 4, i % 2 ? 0.85 : 1);
  }
  fill(pen, LIGHT_INK, circle(0, 0, 11));
}

/** Draws a card of words. Its heading is left clear for the card's colour, on which `ink` must read. */
export function drawWords(pen: Pen, title: string, text: string, ink: string): void {
  const headed = title && text;
  const paper = panel(WIDTH, HEIGHT);
  if (headed) paper.addPath(panel(452, 150, 16, 0, -251));
  pen.fillStyle = PAPER;
  pen.fill(paper, "evenodd");
  stroke(pen, "#0003", 3, panel(452, 652, 16));
  if (headed) {
    write(pen, title, ink, { y: -251, width: 416, height: 136, size: 72 });
    write(pen, text, BLACK, { y: 75, width: 410, height: 470, size: 60 }, 500);
  } else
    write(pen, title || text, BLACK, { width: 410, height: 610, size: title ? 110 : 72 }, title ? 700 : 500);
}
