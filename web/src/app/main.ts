// Puts the player's language in force before any module that words something has run.
import "../widgets/base.css";
import { loadHostWords } from "../language/host";
import { english, languageFor } from "../language/languages";
import { load } from "../language/load";
import { sitePath } from "../site";
import { preference } from "../widgets/storage";

/** The hash in the names of the catalogues' files. */
const hash = document.querySelector<HTMLMetaElement>('meta[name="baize-languages"]')?.content;

async function start(): Promise<void> {
  const wanted = languageFor([preference("language") ?? "", ...navigator.languages]);

  const loading = load(
    wanted,
    (part) => sitePath(`/static/language-${wanted.code}-${part}-${hash}.json`),
    navigator.languages,
  );
  // Without these, the log and refusals are the host's English.
  if (wanted !== english) await loadHostWords(loading.then((got) => got === wanted)).catch(() => undefined);
  const language = await loading;
  document.documentElement.lang = language.tag;
  await (await import("./page")).showPage(wanted, language);
}

void start();
