import { fetchAsset, Missing, resizing, withDecoded } from "../../scene/art/fetch";
import { absent, canvasFor, type Leaf, unreachable, type Volume } from "./volume";

async function leafOf(asset: string): Promise<Leaf> {
  const file = await fetchAsset(asset).catch((error) => {
    throw error instanceof Missing ? absent() : unreachable();
  });
  const [across, down] = await withDecoded(file, async ({ width, height }) => [width, height]);
  return {
    aspect: down / across,
    draw: ({ width }) =>
      withDecoded(file, async (whole) => {
        const canvas = canvasFor(down / across, Math.min(width, across));
        const fitted = await createImageBitmap(whole, resizing(canvas.width, canvas.height));
        canvas.getContext("2d")?.drawImage(fitted, 0, 0);
        fitted.close();
        return canvas;
      }),
    runs: async () => [],
    links: async () => [],
    release() {},
  };
}

/** A book with an image for each page. */
export function album(assets: readonly string[]): Volume {
  return {
    pages: assets.length,
    hasText: false,
    leaf: (page) => leafOf(assets[page]),
    contents: async () => [],
  };
}
