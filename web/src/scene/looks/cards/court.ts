import { at, bothWays, circle, fill, type Pen, stroke } from "../drawing";
import { BLACK, drawSuit, PAPER, RED } from "./suits";

const GOLD = "#e9b83c";
const NAVY = "#22407c";
const SKIN = "#f8dcc0";
const STEEL = "#d5dde6";

/** A robe, its trim and the hair, by suit. */
const DRESS: Record<string, string[]> = {
  S: [NAVY, RED, "#cfd2d8"],
  H: [RED, NAVY, "#d9962f"],
  D: ["#d9541f", "#1f6a5a", "#8a4a22"],
  C: ["#1f6a5a", RED, "#4a3022"],
};

/** The frame, notched for the two indices. */
const FRAME = "M-104-308H208V90H104V308H-208V-90H-104Z";

function inked(pen: Pen, color: string, path: Path2D | string): void {
  fill(pen, color, path);
  stroke(pen, BLACK, 3.5, path);
}

function mirrored(pen: Pen, draw: () => void): void {
  draw();
  pen.scale(-1, 1);
  draw();
  pen.scale(-1, 1);
}

function drawRobe(pen: Pen, suit: string, robe: string, trim: string): void {
  inked(pen, robe, "M-178 0C-176-70-130-100-44-120H44C130-100 176-70 178 0Z");
  inked(pen, trim, "M-58-116L-34 0H34L58-116Z");
  mirrored(pen, () => {
    inked(pen, PAPER, "M48-119L86-108L62 0H30Z");
    for (let i = 0; i < 3; i++)
      at(pen, 63 - i * 7, -92 + i * 33, () => fill(pen, BLACK, "M0-9L5 6L0 3L-5 6Z"));
    stroke(pen, GOLD, 9, "M112-92Q96-50 98-4");
    for (let i = 0; i < 3; i++) fill(pen, GOLD, circle(126 + i * 9, -62 + i * 22, 5));
  });
  drawSuit(pen, suit, 0, -42, 44, GOLD);
}

function drawFace(pen: Pen): void {
  inked(pen, SKIN, "M-20-140V-112Q0-92 20-112V-140Z");
  inked(pen, SKIN, "M-42-222V-180C-42-146-20-126 0-126S42-146 42-180V-222Z");
  mirrored(pen, () => {
    fill(pen, "#f1a99a88", circle(26, -166, 9));
    stroke(pen, BLACK, 3, "M9-199Q20-206 32-198M10-186Q20-194 31-186");
    fill(pen, BLACK, circle(20, -185, 4.5));
  });
  stroke(pen, BLACK, 2.5, "M-2-186L-7-164Q0-159 6-164");
  fill(pen, RED, "M-13-150Q0-155 13-150Q0-137-13-150Z");
}

function drawKing(pen: Pen, trim: string, hair: string): void {
  mirrored(pen, () => inked(pen, hair, "M0-224H48C64-196 56-172 68-148C74-126 46-118 36-134Z"));
  drawFace(pen);
  inked(
    pen,
    hair,
    "M-42-172C-44-126-22-96 0-80C22-96 44-126 42-172C32-146 18-140 0-138C-18-140-32-146-42-172Z",
  );
  mirrored(pen, () => inked(pen, hair, "M0-160Q16-164 32-146Q12-144 0-154Z"));
  inked(pen, trim, "M-46-232C-50-292 50-292 46-232Z");
  inked(pen, GOLD, "M-48-214L-66-280L-32-248L0-288L32-248L66-280L48-214Z");
  for (const x of [-66, 0, 66]) inked(pen, GOLD, circle(x, x ? -283 : -291, 7));
  for (const x of [-28, 0, 28]) inked(pen, x ? NAVY : RED, circle(x, -230, 6));
  inked(pen, STEEL, "M138-112V-262L152-290L166-262V-112Z");
  stroke(pen, BLACK, 2, "M152-258V-112");
  inked(pen, GOLD, "M116-114H188V-98H160V-40H144V-98H116Z");
  inked(pen, SKIN, circle(152, -72, 18));
}

function drawQueen(pen: Pen, trim: string, hair: string): void {
  inked(
    pen,
    hair,
    "M0-240C70-240 58-180 72-150C88-112 60-92 34-104H-34C-60-92-88-112-72-150C-58-180-70-240 0-240Z",
  );
  drawFace(pen);
  mirrored(pen, () => inked(pen, hair, "M0-226Q14-204 44-196L48-226Z"));
  for (let i = -3; i <= 3; i++) inked(pen, PAPER, circle(i * 11, -92 - i * i * 2, 6));
  inked(
    pen,
    GOLD,
    "M-46-222L-60-266L-36-246L-28-278L-12-250L0-288L12-250L28-278L36-246L60-266L46-222Q0-234-46-222Z",
  );
  for (const [x, y] of [
    [60, -268],
    [28, -280],
    [0, -290],
  ])
    mirrored(pen, () => inked(pen, PAPER, circle(x, y, 6)));
  inked(pen, trim, circle(0, -241, 6));
  stroke(pen, "#1f6a3a", 6, "M150-56Q140-130 152-200");
  inked(pen, "#3c9455", "M146-124Q180-126 188-164Q152-160 146-124Z");
  for (let i = 0; i < 5; i++)
    at(pen, 152, -218, () => inked(pen, RED, circle(0, -21, 17)), (i * 2 * Math.PI) / 5);
  inked(pen, GOLD, circle(152, -218, 13));
  inked(pen, SKIN, circle(148, -78, 16));
}

function drawJack(pen: Pen, trim: string, hair: string): void {
  mirrored(pen, () => inked(pen, hair, "M0-224H50C60-196 54-180 64-160C66-140 42-136 34-150Z"));
  drawFace(pen);
  mirrored(pen, () => inked(pen, GOLD, "M0-102L24-128L52-116L30-84Z"));
  inked(pen, PAPER, "M14-250C24-296 70-304 104-290C84-282 76-254 14-250Z");
  inked(pen, trim, "M-48-218C-92-236-60-274 0-270S82-238 48-218Z");
  inked(pen, GOLD, "M-50-228Q0-240 50-228L48-210Q0-222-48-210Z");
  inked(pen, "#9a6a36", "M146-4V-250H158V-4Z");
  inked(pen, STEEL, "M152-298L164-258V-240L194-256Q206-220 194-188L164-206H140L122-224L140-240V-258Z");
  inked(pen, SKIN, circle(152, -78, 18));
}

/** Draws a king, queen or jack about the centre of a card that is 500 by 700. */
export function drawCourt(pen: Pen, rank: string, suit: string): void {
  const [robe, trim, hair] = DRESS[suit];
  fill(pen, "#f7ebc8", FRAME);
  bothWays(pen, () => {
    drawRobe(pen, suit, robe, trim);
    (rank === "K" ? drawKing : rank === "Q" ? drawQueen : drawJack)(pen, trim, hair);
  });
  inked(pen, GOLD, "M-208-9H208V9H-208Z");
  for (let x = -192; x <= 192; x += 24) fill(pen, trim, circle(x, 0, 4));
  stroke(pen, NAVY, 4, FRAME);
}

/** Draws a jester in cap and bells. */
export function drawJester(pen: Pen): void {
  const draw = () => {
    for (let i = -2; i <= 2; i++) {
      const point = () => {
        inked(pen, i % 2 ? NAVY : RED, "M0 0L22 52L0 96L-22 52Z");
        inked(pen, GOLD, circle(0, 100, 8));
      };
      at(pen, 0, -150, point, i * 0.55);
    }
    drawFace(pen);
    inked(pen, PAPER, "M-22-156Q0-148 22-156Q0-124-22-156Z");
    inked(pen, GOLD, "M-24-222C-26-270-10-300 16-322C10-290 28-260 24-222Z");
    inked(pen, RED, "M0-216C-8-290-84-300-98-230C-74-254-52-244-44-204Z");
    inked(pen, NAVY, "M0-216C8-290 84-300 98-230C74-254 52-244 44-204Z");
    for (const [x, y] of [
      [-98, -222],
      [98, -222],
      [18, -326],
    ])
      inked(pen, GOLD, circle(x, y, 10));
  };
  at(pen, 0, 280, draw, 0, 1.45);
}
