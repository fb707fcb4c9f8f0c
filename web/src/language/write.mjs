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

/** A call with its import, which waits for the later part of the catalogue. */
const onDemand = /\b(?:table\.load|onDemand|withSentences)\([^;]*?\bimport\("[^"]+"\)/g;

/** The host's sentences, as calls of `t`. */
export const hostSource = "src/language/generated/host.ts";

/**
 * Puts numbers in place of the English in the host's sentences, which only a translated page loads. Returns that
 * code, and the entries in the order of their numbers.
 */
export function numberSentences(source) {
  const entries = [];
  const code = source
    .replace('import { t } from "..";', 'import { numbered } from "../numbered";')
    .replace(/\bt\(("(?:[^"\\]|\\.)*")(?:, undefined, ("(?:[^"\\]|\\.)*"))?/g, (_, english, context) => {
      const entry = [english, context].flatMap((part) => (part ? JSON.parse(part) : [])).join(" // ");
      return `numbered(${entries.push(entry) - 1}`;
    });
  return { code, entries };
}

/** Whether some code may word an entry. Quotes can be written in several ways, so only the text between them counts. */
function mayWord(code, entry) {
  const runs = entry.split(" // ")[0].split(/["\\\n]/);
  return runs.length === 1
    ? code.includes(`"${runs[0]}"`)
    : runs.every((run) => run.split("'").every((part) => code.includes(part)));
}

/**
 * Returns a function that gives an entry's part: "later" if all code that words it waits for that part, else
 * "first", or nothing if only the host says it. `inputs` are esbuild's, and `textOf` reads one. What is in doubt
 * counts as needed at once, so a miss costs only bytes.
 */
export function partition(entryPoint, inputs, textOf, hostEntries) {
  const own = (name) => name.startsWith("src/") && name !== hostSource;
  const early = new Set([entryPoint]);
  for (const name of early) {
    const rest = textOf(name).replace(onDemand, "");
    for (const { path, kind, original } of inputs[name].imports) {
      const waits = kind === "dynamic-import" && !rest.includes(`import("${original}")`);
      if (!waits && own(path)) early.add(path);
    }
  }
  const [earlyCode, allCode] = [[...early], Object.keys(inputs).filter(own)].map((names) =>
    names.map(textOf).join(""),
  );
  const partOf = (entry) => {
    if (mayWord(earlyCode, entry)) return "first";
    return hostEntries.includes(entry) && !mayWord(allCode, entry) ? undefined : "later";
  };
  const known = new Map();
  return (entry) => (known.has(entry) ? known : known.set(entry, partOf(entry))).get(entry);
}

/** A catalogue's two parts. The first has the host's sentences by their numbers. */
export function partsOf(catalogue, partOf, hostEntries) {
  const host = hostEntries.map((entry) => catalogue[entry] ?? entry.split(" // ")[0]);
  const [parts, names] = [{ first: { ...host }, later: {} }, new Set(Object.keys(host))];
  for (const [entry, translation] of Object.entries(catalogue)) {
    const [name, part] = [digest(entry), partOf(entry)];
    if (names.has(name)) throw new Error(`"${entry}" has the digest of another sentence. Give it a context.`);
    names.add(name);
    if (part) parts[part][name] = translation;
  }
  return parts;
}

/** Writes each catalogue as `language-CODE-first-HASH.json` and `language-CODE-later-HASH.json`, and returns the hash. */
export async function writeCatalogues(catalogues, partOf, hostEntries, folder) {
  const files = Object.entries(catalogues).flatMap(([code, catalogue]) =>
    Object.entries(partsOf(catalogue, partOf, hostEntries)).map(([part, some]) => [
      `${code}-${part}`,
      JSON.stringify(some),
    ]),
  );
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
