import { type Catalogue, install } from "./catalogue";
import { english, type Language, localeFor } from "./languages";

/** The page shows nothing while it waits for a catalogue. */
const patienceMs = 10_000;

async function fetchCatalogue(address: string): Promise<Catalogue | undefined> {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(patienceMs) });
    const catalogue: unknown = response.ok && (await response.json());
    const whole = catalogue instanceof Object && Object.values(catalogue).every((v) => typeof v === "string");
    return whole ? (catalogue as Catalogue) : undefined;
  } catch {
    return undefined;
  }
}

/** Puts a language in force, or English if its catalogue cannot be had, and returns which it was. */
export async function load(
  wanted: Language,
  address: string | undefined,
  browser: readonly string[],
): Promise<Language> {
  const catalogue = address === undefined ? undefined : await fetchCatalogue(address);
  const language = catalogue ? wanted : english;
  install(localeFor(language, browser), catalogue ?? {});
  return language;
}
