import { Texture } from "three";
import { fetchAsset, withDecoded } from "../../scene/art/fetch";

/** The texels that the images of XML on pieces may take in all, and the longest side of one. */
const [budget, longest] = [32 << 20, 2048];

/** The textures of the images that XML on pieces shows. */
export class Pictures {
  private readonly entries = new Map<string, { texture?: Texture<ImageBitmap> }>();

  constructor(private readonly loaded: () => void) {}

  get(asset: string): Texture<ImageBitmap> | undefined {
    return this.entries.get(asset)?.texture;
  }

  /** Loads what is new, and frees what is no longer wanted. */
  want(assets: ReadonlySet<string>): void {
    for (const [asset, { texture }] of this.entries) {
      if (assets.has(asset)) continue;
      texture?.dispose();
      texture?.image.close();
      this.entries.delete(asset);
    }
    const side = Math.min(longest, Math.sqrt(budget / Math.max(8, assets.size)));
    for (const asset of assets) if (!this.entries.has(asset)) void this.load(asset, side);
  }

  private async load(asset: string, side: number): Promise<void> {
    const entry: { texture?: Texture<ImageBitmap> } = {};
    this.entries.set(asset, entry);
    const shrunk = (whole: ImageBitmap) => {
      const scale = Math.min(1, side / Math.max(whole.width, whole.height));
      const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((size) => Math.ceil(size * scale));
      return createImageBitmap(whole, {
        resizeWidth,
        resizeHeight,
        resizeQuality: "medium",
        premultiplyAlpha: "premultiply",
      });
    };
    const image = await fetchAsset(asset)
      .then((file) => withDecoded(file, shrunk))
      .catch(() => undefined);
    if (!image || this.entries.get(asset) !== entry) return image?.close();
    entry.texture = Object.assign(new Texture(image), { flipY: false, anisotropy: 8, needsUpdate: true });
    this.loaded();
  }
}
