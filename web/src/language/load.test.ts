import { afterEach, expect, test, vi } from "vitest";
import { locale, t } from ".";
import { digest } from "./digest.mjs";
import { languageFor, localeFor } from "./languages";
import { load, loadLater } from "./load";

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
  ["a catalogue", async () => Response.json({ [digest("Roll")]: "Würfeln" }), "de", "Würfeln"],
  ["no answer", () => Promise.reject(new TypeError("Failed to fetch")), "en", "Roll"],
  ["an error", async () => Response.json({ [digest("Roll")]: "Würfeln" }, { status: 404 }), "en", "Roll"],
  ["a proxy's page", async () => new Response("<html>"), "en", "Roll"],
  ["null", async () => Response.json(null), "en", "Roll"],
  ["other JSON", async () => Response.json({ [digest("Roll")]: 6 }), "en", "Roll"],
])("a page that fetches %s", async (_, answer, code, roll) => {
  vi.stubGlobal("fetch", answer);
  const language = await load(languageFor(["de"]), String, ["de-AT"]);
  expect([language.code, locale, t("Roll")]).toEqual([code, `${code}-AT`, roll]);
});

test("the later part is fetched once for all who wait, and again after a failure", async () => {
  const answers = [
    Response.json({}),
    new Response("", { status: 502 }),
    Response.json({ [digest("Pen")]: "Stift" }),
  ];
  const fetching = vi.fn(async (_: string) => answers.shift());
  vi.stubGlobal("fetch", fetching);
  await load(languageFor(["de"]), String, []);
  await loadLater();
  expect(t("Pen")).toBe("Pen");
  await Promise.all([loadLater(), loadLater()]);
  await loadLater();
  expect(t("Pen")).toBe("Stift");
  expect(fetching.mock.calls.map(([address]) => address)).toEqual(["first", "later", "later"]);
});
