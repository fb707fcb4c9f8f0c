// What the host says, in the player's language. An English page shows the host's own text, and so
// never fetches the templates.

import { locale } from "./catalogue";
import type { Said } from "./host-words";

export type { Said };

let book: typeof import("./host-words") | undefined;

/** Fetches the templates, and uses them if `translated` comes true: as built, they have no words of their own. */
export async function loadHostWords(translated: Promise<boolean>): Promise<void> {
  const templates = await import("./host-words");
  if (await translated) book = templates;
}

/** A phrase, or what follows a player's name in the log. Nothing if the host's English is to be shown. */
export function hostPhrase(said: Said | undefined): string | undefined {
  return said?.key ? book?.word(said) : undefined;
}

/** A whole sentence, which may start with a piece's name. */
export function hostSentence(said: Said, english: string): string {
  return hostPhrase(said)?.replace(/^\p{Ll}/u, (first) => first.toLocaleUpperCase(locale)) ?? english;
}

/** The name of a built-in game, prefab, piece or seat. Any other text is returned as it is. */
export function builtIn(english = ""): string {
  return book?.label(english) ?? english;
}
