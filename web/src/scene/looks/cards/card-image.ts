// Cards that are shown close up are cut from the whole sheet, whatever the table's budget made of it.
import type { Picture } from "../../../net";
import { fetchAsset, resizing, withDecoded } from "../../art/fetch";
import type { Pen } from "../drawing";
import type { Piece } from "../piece";

const LONGEST = 840;
const KEPT = 32;

interface Cut {
  image: Picture;
  bitmap?: ImageBitmap;
  waiting: (() => void)[];
}

/** The least recently used first. */
const cuts = new Map<string, Cut>();
const decoding = new Set<string>();
const shownOn = new WeakMap<object, Piece>();

/** Cuts every cell that is waited for from one decoding of its sheet. */
async function cutFrom(asset: string): Promise<void> {
  const next = () => [...cuts].find(([, cut]) => cut.image.asset === asset && !cut.bitmap);
  decoding.add(asset);
  try {
    await withDecoded(await fetchAsset(asset), async (sheet) => {
      for (let cut = next()?.[1]; cut; cut = next()?.[1]) {
        const { columns = 1, rows = 1, cell = 0 } = cut.image;
        const [width, height] = [Math.max(1, sheet.width / columns), Math.max(1, sheet.height / rows)];
        const scale = Math.min(1, LONGEST / Math.max(width, height));
        const [x, y] = [(cell % columns) * width, Math.floor(cell / columns) * height];
        const size = resizing(Math.ceil(width * scale), Math.ceil(height * scale));
        cut.bitmap = await createImageBitmap(sheet, x, y, width, height, size);
        for (const redraw of cut.waiting.splice(0)) redraw();
      }
      decoding.delete(asset);
    });
  } catch {
    // The cards keep their words, and the next drawing asks again.
    for (let left = next(); left; left = next()) cuts.delete(left[0]);
    decoding.delete(asset);
  }
}

function cutOf(image: Picture): Cut {
  const key = [image.asset, image.columns, image.rows, image.cell].join();
  const cut = cuts.get(key) ?? { image, waiting: [] };
  cuts.delete(key);
  for (const [old, { bitmap }] of cuts) {
    if (cuts.size < KEPT || !bitmap) continue;
    cuts.delete(old);
    bitmap.close();
  }
  cuts.set(key, cut);
  if (!cut.bitmap && !decoding.has(image.asset)) void cutFrom(image.asset);
  return cut;
}

/** Draws a card's image over its canvas, now or when it has come, unless the canvas shows another by then. */
export function drawCardImage(pen: Pen, piece: Piece, paper: string, redrawn?: () => void): void {
  shownOn.set(pen.canvas, piece);
  const image = piece.image ?? (piece.face || piece.label || piece.text ? undefined : piece.back);
  if (!image) return;
  const cut = cutOf(image);
  const draw = () => {
    if (!cut.bitmap) return;
    const { width, height } = pen.canvas;
    const [across, , down] = piece.size ?? [5, 0, 7];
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
    pen.roundRect(...frame, 0.055 * Math.min(frame[2], frame[3]));
    pen.clip();
    pen.fillStyle = paper;
    pen.fill();
    pen.imageSmoothingQuality = "high";
    pen.drawImage(cut.bitmap, ...frame);
    pen.restore();
  };
  if (cut.bitmap) draw();
  else
    cut.waiting.push(() => {
      if (shownOn.get(pen.canvas) !== piece) return;
      draw();
      redrawn?.();
    });
}
