import { type BufferGeometry, Path, Shape } from "three";
import { templateOf } from "../../templates/known";
import { type Designer, fixed } from "../design";
import { drawDomino } from "../domino";
import { at, fill, inkOn, type Pen, panel, picture, seeded } from "../drawing";
import { type Finish, MATT } from "../material";
import { assemble, paint, project } from "../model";
import { countOf, type Piece } from "../piece";
import { plate, roundedOutline } from "../solids";
import { drawCardImage } from "./card-image";
import { drawEmblem } from "./emblem";
import { drawBack, drawStandard, drawWords, HEIGHT, STANDARD, WIDTH } from "./faces";
import { PAPER } from "./suits";
import { drawTile, outlineOf, tileForm } from "./tile";

const CORNER = 30;
const ROUGHNESS = 0.75;

/** A sheet of pictures, in rows from the bottom left. Each sheet starts with the back and the edge. */
interface Sheet {
  columns: number;
  rows: number;
}

const ATLAS: Sheet = { columns: 9, rows: 7 };
const SINGLE: Sheet = { columns: 3, rows: 1 };
const [BACK, EDGE, FIRST_FACE] = [0, 1, 2];

function cellOf({ columns, rows }: Sheet, index: number): [number, number] {
  return [(index % columns) / columns, Math.floor(index / columns) / rows];
}

/** The side of a pile of cards. */
function drawEdge(pen: Pen): void {
  const random = seeded(11);
  fill(pen, PAPER, panel(WIDTH, HEIGHT));
  for (let y = -300; y <= 300; y += 40)
    fill(pen, `rgb(70 55 40 / ${0.12 + random() * 0.3})`, panel(WIDTH - 40, 14, 0, 0, y));
}

function drawSheet(sheet: Sheet, pixels: number, faces: ((pen: Pen) => void)[]): HTMLCanvasElement {
  const [width, height] = [sheet.columns * WIDTH, sheet.rows * HEIGHT];
  return picture(width, height, pixels, (pen) => {
    [drawBack, drawEdge, ...faces].forEach((draw, index) => {
      const [u, v] = cellOf(sheet, index);
      at(pen, (u - 0.5) * width + WIDTH / 2, (0.5 - v) * height - HEIGHT / 2, () => draw(pen));
    });
  });
}

function model(sheet: Sheet, top: number): BufferGeometry {
  const body = plate(new Shape(roundedOutline(WIDTH, HEIGHT, CORNER, 3)), 2).rotateX(-Math.PI / 2);
  const printed = project(body, ({ x, y, z }, normal) => {
    const way = Math.round(normal.y);
    const [u, v] = cellOf(sheet, [BACK, EDGE, top][way + 1]);
    // A little inside the cell, so that its neighbours do not bleed in.
    const [across, up] = way ? [(0.99 * way * x) / WIDTH, (-0.99 * z) / HEIGHT] : [0, y * 0.45];
    return [u + (0.5 + across) / sheet.columns, v + (0.5 + up) / sheet.rows];
  });
  return assemble([printed]);
}

const STANDARD_FINISH: Finish = {
  key: "cards",
  roughness: ROUGHNESS,
  atlas: true,
  decal: () =>
    drawSheet(
      ATLAS,
      2048,
      STANDARD.map((face) => (pen) => drawStandard(pen, face)),
    ),
};

/** A card that is no standard one and has no words is a secret, and shows its back on both sides. */
function wordsOf({ face = "", label = "", text = "" }: Piece): [string, string] | undefined {
  return !STANDARD.includes(face) && (face || label || text) ? [label || face, text] : undefined;
}

function drawOwnFace(pen: Pen, { face = "" }: Piece, words: [string, string], ink: string): void {
  if (!drawEmblem(pen, face, ...words)) drawWords(pen, ...words, ink);
}

export const cardDesigner: Designer = (piece) => {
  const words = wordsOf(piece);
  if (!words) {
    const index = STANDARD.indexOf(piece.face ?? "");
    const cell = cellOf(ATLAS, index < 0 ? BACK : FIRST_FACE + index);
    return { shape: "card", model: () => model(ATLAS, BACK), finish: STANDARD_FINISH, cell };
  }
  const ink = inkOn(piece.color);
  const decal = () => drawSheet(SINGLE, 840, [(pen) => drawOwnFace(pen, piece, words, ink)]);
  return {
    shape: "card",
    model: () => model(SINGLE, FIRST_FACE),
    finish: { key: ["card", piece.face, words, ink], roughness: ROUGHNESS, decal },
  };
};

/** An emptied deck stays on the table as a frame, from which its cards can be recalled. */
const emptyDeck = fixed("empty deck", MATT, () => {
  const frame = new Shape(roundedOutline(WIDTH, HEIGHT, CORNER));
  frame.holes.push(new Path(roundedOutline(WIDTH - CORNER, HEIGHT - CORNER, CORNER / 2)));
  const parts = [...paint("#cfc6b0", plate(frame, 2)), plate([0, 110, -80, 0, 0, -110, 80, 0], 2)];
  return assemble(parts.map((part) => part.rotateX(-Math.PI / 2)));
});

export const deckDesigner: Designer = (piece, prefab) =>
  (countOf(piece) ? cardDesigner : emptyDeck)(piece, prefab);

/**
 * Fills a canvas, best 5 wide to 7 high, with a card's face, or with its back if the face is a secret. An image
 * that has yet to come is drawn when it does, and `redrawn` is called then.
 */
export function drawCard(
  target: HTMLCanvasElement | Pen,
  piece: Piece,
  defaultColor?: string,
  redrawn?: () => void,
): void {
  const pen = "canvas" in target ? target : target.getContext("2d");
  if (!pen) return;
  // A template's card takes the place of what is there, with no plain card between.
  if (!templateOf(piece)) drawPlainCard(pen, piece, defaultColor);
  drawCardImage(pen, piece, PAPER, redrawn);
}

/** Draws a card as it is without its images. */
export function drawPlainCard(target: HTMLCanvasElement | Pen, piece: Piece, defaultColor = "#a32638"): void {
  const pen = "canvas" in target ? target : target.getContext("2d");
  if (!pen) return;
  const { width, height } = pen.canvas;
  const { face = "", color = defaultColor } = piece;
  const words = wordsOf(piece);
  pen.save();
  pen.setTransform(width / WIDTH, 0, 0, height / HEIGHT, width / 2, height / 2);
  pen.clearRect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT);
  const form = tileForm(piece.prefab);
  if (form) {
    pen.scale(WIDTH / form.width, WIDTH / form.width);
    pen.clip(new Path2D(outlineOf(form)));
    drawTile(pen, piece, form);
  } else if (piece.prefab === "domino") {
    pen.scale(HEIGHT / 200, HEIGHT / 200);
    fill(pen, piece.color ?? PAPER, panel(100, 200, 9));
    drawDomino(pen, face, inkOn(piece.color ?? PAPER));
  } else {
    pen.clip(panel(WIDTH, HEIGHT, CORNER));
    fill(pen, color, panel(WIDTH - CORNER, HEIGHT - CORNER));
    if (words) drawOwnFace(pen, piece, words, inkOn(color));
    else if (STANDARD.includes(face)) drawStandard(pen, face);
    else drawBack(pen);
  }
  pen.restore();
}
