import { locale } from "./catalogue";

/** By language: a preposition and an article that are written as one word. */
const contractions: Record<string, [preposition: string, article: string, joined: string][] | undefined> = {
  es: [
    ["de", "el", "del"],
    ["a", "el", "al"],
  ],
  fr: [
    ["de", "le", "du"],
    ["de", "les", "des"],
    ["à", "le", "au"],
    ["à", "les", "aux"],
  ],
};

/** Joins each phrase's article to the word before it. The rest of the sentence may be a player's text, and stays. */
export function contract(sentence: string, phrases: readonly string[]): string {
  let text = sentence;
  for (const [preposition, article, joined] of contractions[locale.split("-")[0]] ?? []) {
    for (const phrase of phrases.filter((each) => each.startsWith(`${article} `)))
      text = text.split(` ${preposition} ${phrase}`).join(` ${joined}${phrase.slice(article.length)}`);
  }
  return text;
}
