// Writes the built-in pieces as GLB files. It runs the page's own looks in Node, when the page is built.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { build } from "esbuild";

/** Gives Node the few parts of a browser that the looks and three.js's exporter use. */
function pretendBrowser({ createCanvas, GlobalFonts, Path2D }, root) {
  // The looks ask for Inter first. With a font of our own, no machine's fonts are needed.
  const font = join(root, "node_modules/@fontsource-variable/rubik/files/rubik-latin-wght-normal.woff2");
  GlobalFonts.registerFromPath(font, "Inter");
  Object.assign(globalThis, {
    Path2D,
    HTMLCanvasElement: createCanvas(1, 1).constructor,
    document: {
      createElement: () => Object.defineProperty(createCanvas(1, 1), "data", { value: undefined }),
      querySelector: () => null,
    },
    FileReader: class {
      async readAsArrayBuffer(blob) {
        this.result = await blob.arrayBuffer();
        this.onloadend();
      }
    },
  });
}

export async function writeModels(root, folder) {
  let canvas;
  try {
    canvas = await import("@napi-rs/canvas");
  } catch (error) {
    console.warn(
      `This build will serve no glTF of the built-in pieces, for lack of a canvas: ${error.message}`,
    );
    return;
  }
  pretendBrowser(canvas, root);
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["src/scene/models/glb.ts"],
    loader: { ".css": "empty" },
    bundle: true,
    format: "iife",
    globalName: "models",
    write: false,
  });
  const { builtInModels } = runInThisContext(`${outputFiles[0].text}models`, { filename: "models.js" });
  await mkdir(folder, { recursive: true });
  for (const [name, file] of await builtInModels())
    await writeFile(join(folder, `${name}.glb`), Buffer.from(file));
}
