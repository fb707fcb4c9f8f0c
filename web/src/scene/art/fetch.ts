/** The server has no such asset, so asking again is of no use. */
export class Missing extends Error {}

/** The browser keeps an asset for good, so asking twice costs no second download. */
export async function fetchAsset(asset: string): Promise<Blob> {
  const response = await fetch(`/api/assets/${encodeURIComponent(asset)}`);
  if (response.status === 404) throw new Missing();
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return response.blob();
}

let turn: Promise<unknown> = Promise.resolve();

/** Decodes one image at a time, since a whole one can take 256 MB, and frees it after `use`. */
export function withDecoded<T>(file: Blob, use: (whole: ImageBitmap) => Promise<T>): Promise<T> {
  const result = turn.then(async () => {
    const whole = await createImageBitmap(file, { premultiplyAlpha: "none" }).catch(() => {
      throw new Missing();
    });
    return use(whole).finally(() => whole.close());
  });
  turn = result.catch(() => undefined);
  return result;
}

export function resizing(resizeWidth: number, resizeHeight: number): ImageBitmapOptions {
  return { resizeWidth, resizeHeight, resizeQuality: "medium", premultiplyAlpha: "none" };
}
