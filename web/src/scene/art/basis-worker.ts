// Turns KTX2 textures into pixels. The build puts Basis Universal's transcoder ahead of this script.

interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  startTranscoding(): number;
  transcodeImage(to: Uint8Array, ...what: number[]): number;
  close(): void;
  delete(): void;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (data: Uint8Array) => Ktx2File;
}

declare function BASIS(options: { wasmBinary: ArrayBuffer }): Promise<Basis>;

export interface Job {
  wasmBinary: ArrayBuffer;
  file: ArrayBuffer;
}

/** The transcoder's number for four bytes a pixel. */
const RGBA = 13;

let loaded: Promise<Basis> | undefined;

async function transcode({ wasmBinary, file }: Job): Promise<ImageData> {
  loaded ??= BASIS({ wasmBinary }).then((basis) => {
    basis.initializeBasis();
    return basis;
  });
  const texture = new (await loaded).KTX2File(new Uint8Array(file));
  try {
    if (!texture.isValid() || !texture.startTranscoding()) throw new Error("The texture is damaged.");
    const image = new ImageData(texture.getWidth(), texture.getHeight());
    // The first level, layer and face, with the channels as they are.
    if (!texture.transcodeImage(new Uint8Array(image.data.buffer), 0, 0, 0, RGBA, 0, -1, -1))
      throw new Error("The texture is damaged.");
    return image;
  } finally {
    texture.close();
    texture.delete();
  }
}

addEventListener("message", ({ data }: MessageEvent<Job>) =>
  transcode(data).then(
    (image) => postMessage(image, { transfer: [image.data.buffer] }),
    () => postMessage(undefined),
  ),
);
