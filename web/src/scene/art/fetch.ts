import { assetPath } from "../../site";

/** The server has no such asset, so asking again is of no use. */
export class Missing extends Error {}

/** The browser keeps an asset for good, so asking twice costs no second download. */
export async function fetchAsset(asset: string): Promise<Blob> {
  const response = await fetch(assetPath(asset));
  if (response.status === 404) throw new Missing();
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return response.blob();
}

/** An image of up to this many pixels, such as a card's, need not wait its turn to be decoded. */
const SMALL = 2 ** 20;

let turn: Promise<unknown> = Promise.resolve();

/** A browser decodes no image that it does not show. */
function pixelsOf(file: Blob): Promise<number> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return new Promise<number>((resolve) => {
    image.onload = image.onerror = () => resolve(image.naturalWidth * image.naturalHeight);
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** Decodes one large image at a time, since one can take 256 MB, and frees it after `use`. */
export async function withDecoded<T>(file: Blob, use: (whole: ImageBitmap) => Promise<T>): Promise<T> {
  const decode = async () => {
    const whole = await createImageBitmap(file, { premultiplyAlpha: "none" }).catch(() => {
      throw new Missing();
    });
    return use(whole).finally(() => whole.close());
  };
  const pixels = await pixelsOf(file);
  if (pixels > 0 && pixels <= SMALL) return decode();
  const result = turn.then(decode);
  turn = result.catch(() => undefined);
  return result;
}

export function resizing(resizeWidth: number, resizeHeight: number): ImageBitmapOptions {
  return { resizeWidth, resizeHeight, resizeQuality: "medium", premultiplyAlpha: "none" };
}
