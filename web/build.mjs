// Builds the page: `node build.mjs OUTDIR` writes index.html, waiting.js and content-hashed files in static/ there,
// and the built-in pieces as GLB files in catalog/.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { fewChunks } from "./src/app/chunks.mjs";
import {
  excerptsFor,
  hostSource,
  numberSentences,
  partition,
  readCatalogues,
  writeCatalogues,
} from "./src/language/write.mjs";
import { writeModels } from "./src/scene/models/write.mjs";

if (process.argv.length !== 3) {
  console.error("usage: node build.mjs OUTDIR");
  process.exit(2);
}
const root = fileURLToPath(new URL(".", import.meta.url));
const out = resolve(process.argv[2]);

// The worker that reads KTX2 textures starts with the transcoder from three.js, which is a plain script.
const transcoder = join(root, "node_modules/three/examples/jsm/libs/basis/basis_transcoder");
const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["src/scene/art/basis-worker.ts"],
  banner: { js: await readFile(`${transcoder}.js`, "utf8") },
  bundle: true,
  minify: true,
  write: false,
});
const basis = {
  "worker.js": outputFiles[0].contents,
  "transcoder.wasm": await readFile(`${transcoder}.wasm`),
};
const basisHash = createHash("sha256")
  .update(Buffer.concat(Object.values(basis)))
  .digest("hex");
const basisFolder = `/static/basis-${basisHash.slice(0, 8)}`;
await mkdir(join(out, basisFolder), { recursive: true });
for (const [name, contents] of Object.entries(basis)) await writeFile(join(out, basisFolder, name), contents);

const textOf = (name) => readFileSync(join(root, name), "utf8");
const host = numberSentences(textOf(hostSource));
const numberedHost = {
  name: "the host's sentences by number",
  setup: ({ onLoad }) =>
    onLoad({ filter: /language.generated.host\.ts$/ }, () => ({ contents: host.code, loader: "ts" })),
};

const { metafile, outputFiles: built } = await build({
  absWorkingDir: root,
  entryPoints: ["src/app/main.ts", "src/icon.svg"],
  outdir: join(out, "static"),
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  define: { BASIS_FOLDER: JSON.stringify(basisFolder) },
  loader: { ".svg": "copy", ".woff2": "file" },
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  minify: true,
  metafile: true,
  write: false,
  plugins: [fewChunks(join(root, "src")), numberedHost],
  logLevel: "warning",
});
// The styles of main.ts have those of every other entry point in them.
for (const { path, contents } of built)
  if (!path.endsWith(".css") || basename(path).startsWith("main-")) await writeFile(path, contents);

const catalogues = await readCatalogues();
const partOf = partition("src/app/main.ts", metafile.inputs, textOf, host.entries);
const languagesHash = await writeCatalogues(catalogues, partOf, host.entries, join(out, "static"));

// A service worker keeps its address from one release to the next.
const excerpts = excerptsFor(textOf("src/app/waiting.ts"), catalogues);
await build({
  absWorkingDir: root,
  entryPoints: ["src/app/waiting.ts"],
  outdir: out,
  define: { EXCERPTS: JSON.stringify(excerpts) },
  bundle: true,
  minify: true,
  logLevel: "warning",
});

const outputs = Object.entries(metafile.outputs);
const [script, { cssBundle }] = outputs.find(([, output]) => output.entryPoint === "src/app/main.ts");
const [icon] = outputs.find(([path]) => path.endsWith(".svg"));
const files = { script, style: cssBundle, icon };

// The page's modules run only once the catalogue has come, but are fetched beside it.
const [page, { imports }] = outputs.find(([, output]) => output.entryPoint === "src/app/page.tsx");
const early = [page, ...imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path)];

const template = textOf("src/index.html")
  .replace("HASH", languagesHash)
  .replace(/.*\/static\/page".*\n/, (line) =>
    early.map((path) => line.replace("/static/page", `/static/${basename(path)}`)).join(""),
  );
await mkdir(out, { recursive: true });
await writeFile(
  join(out, "index.html"),
  template.replace(/\/static\/(script|style|icon)\b/g, (_, name) => `/static/${basename(files[name])}`),
);

// What pdf.js fetches by name while it reads. The folder's name has the version, so a browser may keep it for good.
const pdfjs = join(root, "node_modules/pdfjs-dist");
const { version } = JSON.parse(await readFile(join(pdfjs, "package.json"), "utf8"));
const folder = join(out, "static", `pdfjs-${version}`);
await mkdir(folder, { recursive: true });
await copyFile(join(pdfjs, "legacy/build/pdf.worker.min.mjs"), join(folder, "worker.js"));
for (const [from, wanted] of [
  ["cmaps", /\.bcmap$/],
  ["standard_fonts", /^Foxit(Symbol|Dingbats)/],
  ["wasm", /^(jbig2|openjpeg)/],
]) {
  for (const name of await readdir(join(pdfjs, from)))
    if (wanted.test(name)) await copyFile(join(pdfjs, from, name), join(folder, name));
}

await writeModels(root, join(out, "catalog"));
