// The language in force. It is set once, before the page's other modules run.

/** Translations by `entryFor`. */
export type Catalogue = Record<string, string>;

/** The tag to give `Intl`, such as "de-CH". */
export let locale = "en";

let translations = new Map<string, string>();

export function install(tag: string, catalogue: Catalogue): void {
  locale = tag;
  translations = new Map(Object.entries(catalogue));
}

/** What a catalogue lists a sentence under. */
export function entryFor(english: string, context?: string): string {
  return context ? `${english} // ${context}` : english;
}

export function lookUp(english: string, context?: string): string {
  return translations.get(entryFor(english, context)) ?? english;
}
