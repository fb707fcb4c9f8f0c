// The language in force. It is set once, before the page's other modules run.
import { digest } from "./digest.mjs";

/** Translations by their English, with " // " and the context after it if it has one. */
export type Catalogue = Record<string, string>;

/** The tag to give `Intl`, such as "de-CH". */
export let locale = "en";

const translations = new Map<string, string>();

export function install(tag: string, catalogue: Catalogue = {}): void {
  locale = tag;
  translations.clear();
  for (const [entry, translation] of Object.entries(catalogue)) translations.set(digest(entry), translation);
}

/** Adds a part of a catalogue as the build ships it: by digest, or by number. */
export function extend(part: Record<string, string>): void {
  for (const [name, translation] of Object.entries(part)) translations.set(name, translation);
}

export function lookUp(english: string, context?: string): string {
  if (translations.size === 0) return english;
  return translations.get(digest(context ? `${english} // ${context}` : english)) ?? english;
}

/** One of the host's sentences, all of which are in a catalogue's first part. */
export function lookUpNumber(number: number): string {
  return translations.get(String(number)) ?? "";
}
