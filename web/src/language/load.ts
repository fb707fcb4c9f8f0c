// Fetches a catalogue in its two parts: before the page, and before the first code that is loaded on demand.
import { extend, install } from "./catalogue";
import { english, type Language, localeFor } from "./languages";

/** Nothing is shown while a part is waited for. */
const patienceMs = 10_000;

/** The address of the later part, until it has come. */
let pending: string | undefined;
let fetching: Promise<void> | undefined;

async function fetchPart(address: string): Promise<Record<string, string> | undefined> {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(patienceMs) });
    const part: unknown = response.ok && (await response.json());
    const whole = part instanceof Object && Object.values(part).every((value) => typeof value === "string");
    return whole ? (part as Record<string, string>) : undefined;
  } catch {
    return undefined;
  }
}

/** Puts a language in force, or English if its catalogue cannot be had, and returns which it was. */
export async function load(
  wanted: Language,
  addressOf: (part: "first" | "later") => string,
  browser: readonly string[],
): Promise<Language> {
  const first = wanted === english ? undefined : await fetchPart(addressOf("first"));
  const language = first ? wanted : english;
  install(localeFor(language, browser));
  extend(first ?? {});
  pending = first && addressOf("later");
  return language;
}

/** Fetches the sentences of all that is loaded on demand. If it fails they are English, and the next call tries again. */
export async function loadLater(): Promise<void> {
  if (!pending) return;
  fetching ??= fetchPart(pending).then((later) => {
    fetching = undefined;
    if (later) pending = undefined;
    extend(later ?? {});
  });
  await fetching;
}

/** Fetches code after the later sentences, since a module words its constants as it loads. */
export async function withSentences<T>(fetch: () => Promise<T>): Promise<T> {
  await loadLater();
  return fetch();
}
