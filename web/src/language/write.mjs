// The catalogues, as the build ships them.
import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "./digest.mjs";

/** Each catalogue by its language's code. */
export async function readCatalogues() {
  const catalogues = {};
  for (const name of (await readdir(new URL(".", import.meta.url))).sort()) {
    if (name.endsWith(".json"))
      catalogues[name.slice(0, -5)] = JSON.parse(await readFile(new URL(name, import.meta.url), "utf8"));
  }
  return catalogues;
}

/** `table.load`, with its import. It waits for the later part of the catalogue. */
const onDemand = /\btable\.load\([^;]*?\bimport\("[^"]+"\)/g;

/**
 * Returns a test of whether only code that `table.load` brings words an entry. `inputs` are esbuild's, and
 * `textOf` reads one. What is in doubt counts as needed at once, so a miss costs only bytes.
 */
export function laterTest(entryPoint, inputs, textOf) {
  const early = new Set([entryPoint]);
  for (const name of early) {
    const rest = textOf(name).replace(onDemand, "");
    for (const { path, kind, original } of inputs[name].imports) {
      const waits = kind === "dynamic-import" && !rest.includes(`import("${original}")`);
      if (!waits && path.startsWith("src/")) early.add(path);
    }
  }
  const earlyText = [...early].map(textOf).join("");
  return (entry) => {
    const [english] = entry.split(" // ");
    return !/["\\\n]/.test(english) && !earlyText.includes(`"${english}"`);
  };
}

/** Writes each catalogue as `language-CODE-first-HASH.json` and `language-CODE-later-HASH.json`, and returns the hash. */
export async function writeCatalogues(catalogues, isLater, folder) {
  const files = Object.entries(catalogues).flatMap(([code, catalogue]) => {
    const [first, later] = [{}, {}];
    for (const [entry, translation] of Object.entries(catalogue)) {
      const name = digest(entry);
      if (name in first || name in later)
        throw new Error(`"${entry}" has the digest of another sentence. Give it a context.`);
      (isLater(entry) ? later : first)[name] = translation;
    }
    return Object.entries({ first, later }).map(([part, some]) => [`${code}-${part}`, JSON.stringify(some)]);
  });
  const hash = createHash("sha256").update(files.join()).digest("hex").slice(0, 8);
  for (const [name, text] of files) await writeFile(join(folder, `language-${name}-${hash}.json`), text);
  return hash;
}

/** The catalogues with only the sentences that a source words. */
export function excerptsFor(source, catalogues) {
  const used = ([entry]) => source.includes(`t(${JSON.stringify(entry)})`);
  return Object.fromEntries(
    Object.entries(catalogues).map(([code, all]) => [
      code,
      Object.fromEntries(Object.entries(all).filter(used)),
    ]),
  );
}
