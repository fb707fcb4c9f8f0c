/** How much of the table an image covers, in units, and its own size in pixels once that is known. */
export interface Demand {
  extent: readonly [number, number];
  natural?: readonly [number, number];
}

export interface Budget {
  texels: number;
  /** The longest side of one texture. */
  side: number;
}

/** A card is then 512 by 717. */
const FINEST = 512;
/** Four bytes, and a third more for the mipmaps. */
const BYTES_PER_TEXEL = 16 / 3;

export function budgetOf(megabytes: number, side: number): Budget {
  return { texels: (megabytes * 2 ** 20) / BYTES_PER_TEXEL, side };
}

/** The texture for an image at so many pixels to the unit. It is never larger than the image. */
export function sizeAt({ extent, natural }: Demand, density: number, side: number): [number, number] {
  const along = (axis: number) =>
    Math.max(1, Math.floor(Math.min(extent[axis] * density, natural?.[axis] ?? side, side)));
  return [along(0), along(1)];
}

/** The finest density, in steps that halve the memory, at which all the images fit together. */
export function densityFor(demands: readonly Demand[], { texels, side }: Budget): number {
  const total = (density: number) =>
    demands.reduce((sum, demand) => sum + sizeAt(demand, density, side).reduce((a, b) => a * b), 0);
  let density = FINEST;
  while (density > 1 && total(density) > texels) density /= Math.SQRT2;
  return density;
}
