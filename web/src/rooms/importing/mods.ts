// Finds a save's art in Tabletop Simulator's Mods folder, where each file is named after its URL.
import type { Picked } from "./files";

const artFile = /\.(png|jpe?g|webp|avif|svg|obj|pdf)$/i;
const steamHosts = ["http://cloud-3.steamusercontent.com/", "https://steamusercontent-a.akamaihd.net/"];

const stem = (text: string) => text.replace(/[^a-z0-9]/gi, "").toLowerCase();

/** The names that a URL's file may have, without an extension. Steam has moved its files to another host. */
function stemsOf(url: string): string[] {
  const [old, moved] = steamHosts;
  const bare = url.replace(/^http:\/\//, "");
  return [url, bare, `http://${bare}`, url.replace(old, moved), url.replace(moved, old)].map(stem);
}

const urlField = /"(\w*url)"\s*:\s*"((?:[^"\\]|\\.){0,4000})"/gi;
/** The fields whose files an import never reads. */
const unusedField = /^(sky|lut|collider|assetbundle|currentaudio|page)/i;

/** The URLs in a save's text: those of its pieces, then those in its scripts. */
export function namedIn(save: string): { pieces: string[]; others: string[] } {
  const pieces = new Set<string>();
  const rest = save
    .replace(/\\u(00[0-7][0-9a-f])/gi, (whole, code) => {
      const character = String.fromCharCode(Number.parseInt(code, 16));
      return /["\\]/.test(character) ? whole : character;
    })
    .replace(/\\+\//g, "/")
    .replace(urlField, (_, field: string, value: string) => {
      // A field may list translations, as in {en}URL{fr}URL.
      const english = value.split("{en}").at(-1) ?? "";
      const url = english.split(/\{[^{}]*\}/).find((part) => part.trim());
      if (url && !unusedField.test(field)) pieces.add(url.trim());
      return "";
    });
  const others = new Set(rest.replaceAll("&amp;", "&").match(/https?:\/\/[^\s"'<>\\[\]{}\0]+/g));
  return { pieces: [...pieces], others: [...others].filter((url) => !pieces.has(url)) };
}

/** The files that some URLs name, in the order of those. */
export function filesFor(urls: string[], folder: Picked[]): Picked[] {
  const byStem = new Map<string, Picked>();
  for (const picked of folder) {
    if (artFile.test(picked.path)) byStem.set(stem(picked.file.name.replace(artFile, "")), picked);
  }
  byStem.delete("");
  const fileFor = (url: string) => stemsOf(url).flatMap((name) => byStem.get(name) ?? [])[0] ?? [];
  return [...new Set(urls.flatMap(fileFor))];
}

export const bytesOf = (files: Picked[]) => files.reduce((sum, { file }) => sum + file.size, 0);

/** What a slow line can send in the time that the server gives one upload. */
const BATCH_BYTES = 64 << 20;
const BATCH_FILES = 2000;

/** A file's bytes in a form, with its part's headers. */
const formBytes = ({ path, file }: Picked) => file.size + 3 * path.length + 300;

/** Splits files, in their order, into uploads that a server takes. It leaves out any that is too large alone. */
export function inBatches(files: Picked[], limit: number, preferred = BATCH_BYTES): Picked[][] {
  const batches: Picked[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const picked of files.filter((each) => formBytes(each) <= limit)) {
    bytes += formBytes(picked);
    if (bytes > Math.min(limit, preferred) || batches[batches.length - 1].length === BATCH_FILES) {
      batches.push([]);
      bytes = formBytes(picked);
    }
    batches[batches.length - 1].push(picked);
  }
  return batches;
}

/** Puts first what decides where pieces come to lie: models, and then the smaller images, before sheets of cards. */
export function shapesFirst(files: Picked[]): Picked[] {
  const rank = ({ path }: Picked) => (/\.obj$/i.test(path) ? 0 : /\.pdf$/i.test(path) ? 2 : 1);
  return [...files].sort((a, b) => rank(a) - rank(b) || a.file.size - b.file.size);
}
