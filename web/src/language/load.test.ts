import { afterEach, expect, test, vi } from "vitest";
import { locale, t } from ".";
import { languageFor, localeFor } from "./languages";
import { load } from "./load";

afterEach(() => vi.unstubAllGlobals());

test.each([
  [["de-CH", "en"], "de", "de-CH"],
  [["nl-NL", "fr", "en"], "fr", "fr"],
  [["nl-NL"], "en", "en-NL"],
  [["es-419"], "es", "es-419"],
  [["zh-Hant-TW"], "zh", "zh-Hans-TW"],
  [["en-US@posix"], "en", "en-US"],
  [["", "constructor"], "en", "en"],
  [[], "en", "en"],
])("a browser that wants %j gets %s, with dates and numbers as in %s", (browser, code, tag) => {
  const language = languageFor(browser);
  expect([language.code, localeFor(language, browser)]).toEqual([code, tag]);
});

test.each([
  ["a catalogue", async () => Response.json({ Roll: "Würfeln" }), "de", "Würfeln"],
  ["no answer", () => Promise.reject(new TypeError("Failed to fetch")), "en", "Roll"],
  ["an error", async () => Response.json({ Roll: "Würfeln" }, { status: 404 }), "en", "Roll"],
  ["a proxy's page", async () => new Response("<html>"), "en", "Roll"],
  ["null", async () => Response.json(null), "en", "Roll"],
  ["other JSON", async () => Response.json({ Roll: 6 }), "en", "Roll"],
])("a page that fetches %s", async (_, answer, code, roll) => {
  vi.stubGlobal("fetch", answer);
  const language = await load(languageFor(["de"]), "de.json", ["de-AT"]);
  expect([language.code, locale, t("Roll")]).toEqual([code, `${code}-AT`, roll]);
});
