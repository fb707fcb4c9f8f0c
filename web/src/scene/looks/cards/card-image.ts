// Cards that are shown close up are drawn from their own image, whatever the table's budget made of it.
import { fetchAsset, resizing, withDecoded } from "../../art/fetch";
import { prepareFace, templateOf } from "../../templates/known";
import type { Box } from "../../templates/pictures";
import { DARK_INK, type Pen } from "../drawing";
import type { Piece } from "../piece";
import { write } from "../text";
import { cardOutline } from "./outline";
import { cornersOf, tileForm } from "./tile";

const LONGEST = 840;
const KEPT = 32;

interface CloseUp {
  bitmap?: ImageBitmap;
  waiting: (() => void)[];
}

/** By asset, the least recently used first. */
const closeUps = new Map<string, CloseUp>();
const shownOn = new WeakMap<object, Piece>();

async function load(asset: string, closeUp: CloseUp): Promise<void> {
  try {
    closeUp.bitmap = await withDecoded(await fetchAsset(asset), (whole) => {
      const scale = Math.min(1, LONGEST / Math.max(whole.width, whole.height));
      return createImageBitmap(
        whole,
        resizing(Math.ceil(whole.width * scale), Math.ceil(whole.height * scale)),
      );
    });
    for (const redraw of closeUp.waiting.splice(0)) redraw();
  } catch {
    // The card keeps its words, and the next drawing asks again.
    closeUps.delete(asset);
  }
}

function closeUpOf(asset: string): CloseUp {
  const known = closeUps.get(asset);
  const closeUp = known ?? { waiting: [] };
  closeUps.delete(asset);
  for (const [old, { bitmap }] of closeUps) {
    if (closeUps.size < KEPT || !bitmap) continue;
    closeUps.delete(old);
    bitmap.close();
  }
  closeUps.set(asset, closeUp);
  if (!known) void load(asset, closeUp);
  return closeUp;
}

/** Clears a canvas, and paints a card in the middle of it, inside the card's outline. */
function drawFramed(pen: Pen, piece: Piece, paper: string, paint: (frame: Box) => unknown): void {
  const { width, height } = pen.canvas;
  const form = tileForm(piece.prefab);
  const [across, , down] = piece.size ?? (form ? [form.width, 0, form.depth] : [5, 0, 7]);
  const scale = Math.min(width / across, height / down);
  const frame = [
    (width - across * scale) / 2,
    (height - down * scale) / 2,
    across * scale,
    down * scale,
  ] as const;
  pen.save();
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.beginPath();
  if (form) {
    for (const { x, y } of cornersOf(form))
      pen.lineTo(width / 2 + (x / form.width) * frame[2], height / 2 + (y / form.depth) * frame[3]);
  } else {
    for (const { x, y } of cardOutline(piece.outline, across / down))
      pen.lineTo(width / 2 + x * frame[2], height / 2 + y * frame[3]);
  }
  pen.clip();
  pen.fillStyle = paper;
  if (!piece.prefab?.startsWith("cutout")) pen.fill();
  paint(frame);
  pen.restore();
}

/**
 * Draws a card's image, or what its template makes of it, over its canvas. That is now or when it has come,
 * unless the canvas shows another card by then.
 */
export function drawCardImage(pen: Pen, piece: Piece, paper: string, redrawn?: () => void): void {
  shownOn.set(pen.canvas, piece);
  const template = templateOf(piece);
  const later = (paint: (frame: Box) => unknown) => {
    if (shownOn.get(pen.canvas) !== piece || templateOf(piece) !== template) return;
    drawFramed(pen, piece, paper, paint);
    redrawn?.();
  };
  if (template) {
    prepareFace(template, piece, pen.canvas.width).then(
      ({ draw }) => later((frame) => draw(pen, frame)),
      () =>
        later(([x, y, width, height]) =>
          write(pen, `${piece.label ?? ""}\n${piece.text ?? ""}`, DARK_INK, {
            x: x + width / 2,
            y: y + height / 2,
            width: 0.9 * width,
            height: 0.9 * height,
            size: width / 8,
          }),
        ),
    );
    return;
  }
  const image = piece.image ?? (piece.face || piece.label || piece.text ? undefined : piece.back);
  if (!image) return;
  const closeUp = closeUpOf(image.asset);
  const paint = (frame: Box) => {
    pen.imageSmoothingQuality = "high";
    if (closeUp.bitmap) pen.drawImage(closeUp.bitmap, ...frame);
  };
  if (closeUp.bitmap) drawFramed(pen, piece, paper, paint);
  else closeUp.waiting.push(() => later(paint));
}
