// The catalogues, as the build needs them.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Each catalogue by its language's code. */
export async function readCatalogues() {
  const catalogues = {};
  for (const name of (await readdir(new URL(".", import.meta.url))).sort()) {
    if (name.endsWith(".json"))
      catalogues[name.slice(0, -5)] = JSON.parse(await readFile(new URL(name, import.meta.url), "utf8"));
  }
  return catalogues;
}

/** Writes each under a name that has its hash, and returns those names by code. */
export async function writeCatalogues(catalogues, folder) {
  await mkdir(folder, { recursive: true });
  const names = {};
  for (const [code, catalogue] of Object.entries(catalogues)) {
    const text = JSON.stringify(catalogue);
    names[code] = `language-${code}-${createHash("sha256").update(text).digest("hex").slice(0, 8)}.json`;
    await writeFile(join(folder, names[code]), text);
  }
  return names;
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
