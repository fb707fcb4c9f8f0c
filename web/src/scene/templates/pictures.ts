// The pictures that templates put on cards, decoded no larger than they are drawn.
import { fetchAsset, resizing, withDecoded } from "../art/fetch";
import type { Pen } from "../looks/drawing";

/** Left, top, width and height. */
export type Box = readonly [number, number, number, number];

/** 32 MiB of pixels are kept for the next card. */
const KEPT_PIXELS = 8 * 2 ** 20;
const LONGEST = 2048;

/** The least recently used first. One that goes is not closed, since a card may still be waiting to draw it. */
const kept = new Map<string, { pixels: number; picture: Promise<ImageBitmap | undefined> }>();

function shrunk(whole: ImageBitmap | HTMLImageElement, longest: number): Promise<ImageBitmap> {
  const scale = Math.min(1, longest / Math.max(whole.width, whole.height));
  return createImageBitmap(whole, resizing(Math.ceil(whole.width * scale), Math.ceil(whole.height * scale)));
}

async function decode(asset: string, longest: number): Promise<ImageBitmap> {
  if (!asset.startsWith("blob:"))
    return withDecoded(await fetchAsset(asset), (whole) => shrunk(whole, longest));
  const image = Object.assign(new Image(), { src: asset });
  await image.decode();
  return shrunk(image, longest);
}

/**
 * Returns an asset, or the object URL of a file that has yet to be imported, with about so many pixels along its
 * longer side. It gives nothing for one that cannot be had, and tries again the next time.
 */
export function loadPicture(asset: string, pixels: number): Promise<ImageBitmap | undefined> {
  const longest = Math.min(2 ** Math.ceil(Math.log2(Math.max(pixels, 64))), LONGEST);
  const key = `${asset} ${longest}`;
  const entry = kept.get(key) ?? {
    pixels: longest ** 2,
    picture: decode(asset, longest).catch(() => void kept.delete(key)),
  };
  kept.delete(key);
  let spare = KEPT_PIXELS - entry.pixels;
  for (const [other, { pixels }] of [...kept].reverse()) {
    spare -= pixels;
    if (spare < 0) kept.delete(other);
  }
  kept.set(key, entry);
  return entry.picture;
}

/** Draws a picture in the middle of a box: whole, or large enough to cover it. */
export function drawPicture(pen: Pen, picture: ImageBitmap, [x, y, width, height]: Box, whole = false): void {
  const scale = (whole ? Math.min : Math.max)(width / picture.width, height / picture.height);
  const [across, down] = [picture.width * scale, picture.height * scale];
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, x + (width - across) / 2, y + (height - down) / 2, across, down);
}
