import { Loader, Texture } from "three";
import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { sitePath } from "../../site";
import type { Job } from "./basis-worker";

/** Where the build has put the worker and its transcoder. */
declare const BASIS_FOLDER: `/${string}`;

const EXTENSION = "KHR_texture_basisu";

/** Reads one model's KTX2 textures as bitmaps, one at a time, so that they shrink to the budget as others do. */
export class BasisLoader extends Loader<Texture<ImageBitmap>> {
  private worker?: Worker;
  private wasm?: Promise<ArrayBuffer>;
  private turn: Promise<unknown> = Promise.resolve();

  override load(
    url: string,
    loaded: (texture: Texture<ImageBitmap>) => void,
    _progress?: unknown,
    failed?: (error: unknown) => void,
  ): void {
    this.turn = this.turn.then(() => this.read(url)).then(loaded, failed);
  }

  private async read(url: string): Promise<Texture<ImageBitmap>> {
    const bytesAt = async (address: string) => (await fetch(address)).arrayBuffer();
    this.wasm ??= bytesAt(sitePath(`${BASIS_FOLDER}/transcoder.wasm`));
    const job: Job = { wasmBinary: await this.wasm, file: await bytesAt(url) };
    this.worker ??= new Worker(sitePath(`${BASIS_FOLDER}/worker.js`));
    const { worker } = this;
    const image = await new Promise<ImageData | undefined>((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(undefined);
      worker.postMessage(job, [job.file]);
    });
    if (!image) {
      this.close();
      throw new Error("The texture could not be read.");
    }
    const texture = new Texture(await createImageBitmap(image, { premultiplyAlpha: "none" }));
    texture.needsUpdate = true;
    return texture;
  }

  /** Takes the place of three's own handling of the extension. */
  plugin(parser: GLTFParser): GLTFLoaderPlugin {
    return {
      name: EXTENSION,
      loadTexture: (index) => {
        const source: number | undefined = parser.json.textures[index].extensions?.[EXTENSION]?.source;
        return source === undefined ? null : parser.loadTextureImage(index, source, this);
      },
    };
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
