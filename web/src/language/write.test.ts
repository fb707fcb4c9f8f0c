import { expect, test } from "vitest";
import { laterTest } from "./write.mjs";

test("a sentence comes later only if all code that words it waits for that part", () => {
  const texts: Record<string, string> = {
    "src/main": `t("Shared"); table.load(t("Pens"), () => import("./pens"), use); import("./tab");`,
    "src/pens": `t("Shared"); t("Eraser"); import("./ink");`,
    "src/ink": `t("Ink", undefined, "noun")`,
    "src/tab": `t("Tab"); t('Say "hello"')`,
  };
  const importing = (...names: string[]) => ({
    imports: names.map((name) => ({ path: `src/${name}`, original: `./${name}`, kind: "dynamic-import" })),
  });
  const inputs = {
    "src/main": importing("pens", "tab"),
    "src/pens": importing("ink"),
    "src/ink": importing(),
    "src/tab": importing(),
  };
  const isLater = laterTest("src/main", inputs, (name: string) => texts[name]);
  const entries = ["Shared", "Pens", "Eraser", "Ink // noun", "Tab", 'Say "hello"'];
  expect(entries.filter(isLater)).toEqual(["Eraser", "Ink // noun"]);
});
