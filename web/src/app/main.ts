// Puts the player's language in force before any module that words something has run.
import "../widgets/base.css";
import { loadHostWords } from "../language/host";
import { languageFor } from "../language/languages";
import { load } from "../language/load";
import { sitePath } from "../site";
import { preference } from "../widgets/storage";

/** The names of the catalogues' files by language, from the build. English has none. */
declare const CATALOGUES: Record<string, string | undefined>;

async function start(): Promise<void> {
  const wanted = languageFor([preference("language") ?? "", ...navigator.languages]);
  const file = CATALOGUES[wanted.code];
  const [language] = await Promise.all([
    load(wanted, file && sitePath(`/static/${file}`), navigator.languages),
    // Without these, the log and refusals are the host's English.
    file && loadHostWords().catch(() => undefined),
  ]);
  document.documentElement.lang = language.tag;
  (await import("./page")).showPage(wanted, language);
}

void start();
