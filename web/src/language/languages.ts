// The languages that the page has, and which of them a browser gets.

export interface Language {
  /** Also the name of its catalogue. */
  code: string;
  /** For `lang` attributes, by which a browser chooses glyphs and a screen reader its voice. */
  tag: string;
  /** In the language itself, as `note` is. */
  name: string;
  note?: string;
}

export const english: Language = { code: "en", tag: "en", name: "English" };

export const languages: Language[] = [
  english,
  { code: "de", tag: "de", name: "Deutsch", note: "Maschinell übersetzt" },
  { code: "es", tag: "es", name: "Español", note: "Traducción automática" },
  { code: "fr", tag: "fr", name: "Français", note: "Traduction automatique" },
  { code: "zh", tag: "zh-Hans", name: "简体中文", note: "机器翻译" },
];

const codeOf = (tag: string) => tag.split("-")[0].toLowerCase();

/** The first of these tags that the page has a language for, or else English. */
export function languageFor(wanted: readonly string[]): Language {
  return wanted.flatMap((tag) => languages.filter(({ code }) => code === codeOf(tag)))[0] ?? english;
}

/** A language with the browser's region, which decides how dates and numbers are written. */
export function localeFor({ code, tag }: Language, browser: readonly string[]): string {
  const source = browser.find((each) => codeOf(each) === code) ?? browser[0];
  const region = source?.match(/^[a-z]+(?:-[a-z]{4})?-([a-z]{2}|\d{3})\b/i)?.[1];
  return region ? `${tag}-${region}` : tag;
}
