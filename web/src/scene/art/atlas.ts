import { SRGBColorSpace, Texture } from "three";
import { type Page, Shelves, type Slot } from "./shelves";

/** Where a picture is: a cell of a texture, or all of one. */
export interface Side {
  texture: Texture;
  columns: number;
  rows: number;
  cell: number;
}

export function textureOf<T extends ImageBitmap | HTMLCanvasElement>(image: T): Texture<T> {
  return Object.assign(new Texture(image), {
    colorSpace: SRGBColorSpace,
    flipY: false,
    anisotropy: 8,
    needsUpdate: true,
  });
}

/** Draws pictures on the pages of its shelves. */
export class Atlas {
  readonly shelves = new Shelves();
  private readonly textures = new Map<Page, Texture<HTMLCanvasElement>>();

  /** Copies a picture into a cell of its own size. */
  add(picture: ImageBitmap, reserve: number): Slot {
    const { width, height } = picture;
    const slot = this.shelves.take([width, height], reserve);
    const { texture, columns, cell } = this.side(slot);
    // Such a canvas stays off the GPU, which has the texture already.
    const pen = texture.image.getContext("2d", { willReadFrequently: true });
    const [x, y] = [(cell % columns) * width, Math.floor(cell / columns) * height];
    pen?.clearRect(x, y, width, height);
    pen?.drawImage(picture, x, y);
    texture.needsUpdate = true;
    return slot;
  }

  side({ page, cell }: Slot): Side & { texture: Texture<HTMLCanvasElement> } {
    const { columns, rows, size } = page;
    const texture =
      this.textures.get(page) ??
      textureOf(
        Object.assign(document.createElement("canvas"), { width: columns * size[0], height: rows * size[1] }),
      );
    this.textures.set(page, texture);
    return { texture, columns, rows, cell };
  }

  remove(slot: Slot): void {
    this.shelves.release(slot);
    if (this.shelves.pages.has(slot.page)) return;
    this.textures.get(slot.page)?.dispose();
    this.textures.delete(slot.page);
  }
}
