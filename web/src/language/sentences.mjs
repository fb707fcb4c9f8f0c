// `npm run sentences`: what there is to translate, and how far each catalogue is from it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { collect } from "./collect.mjs";

const usage = `usage: npm run -s sentences [-- all | LANGUAGE | tidy]
  (nothing)  what each catalogue lacks or has too many, and text that is not wrapped
  all        every sentence, with the files that use it
  LANGUAGE   the sentences that LANGUAGE.json lacks, with the files that use them
  tidy       sorts each catalogue, and drops the sentences that are no longer used`;

const pathOf = (language) => new URL(`${language}.json`, import.meta.url);
const catalogueOf = (language) =>
  existsSync(pathOf(language)) ? JSON.parse(readFileSync(pathOf(language), "utf8")) : {};
const languages = readdirSync(new URL(".", import.meta.url)).flatMap(
  (name) => name.match(/^.+(?=\.json$)/) ?? [],
);

const { entries, unliteral, unwrapped } = collect();
const lacking = (catalogue) => [...entries.keys()].filter((entry) => !Object.hasOwn(catalogue, entry));

function list(wanted) {
  for (const entry of wanted) console.log(`${JSON.stringify(entry)}\t${entries.get(entry).join(" ")}`);
}

function report() {
  const faults = [
    ...unliteral.map((place) => `not a literal: ${place}`),
    ...unwrapped.map((place) => `not wrapped: ${place}`),
  ];
  for (const language of languages) {
    const catalogue = catalogueOf(language);
    const unused = Object.keys(catalogue).filter((entry) => !entries.has(entry));
    faults.push(...lacking(catalogue).map((entry) => `${language} lacks ${JSON.stringify(entry)}`));
    faults.push(...unused.map((entry) => `${language} has too many: ${JSON.stringify(entry)}`));
  }
  console.log([...faults, `${entries.size} sentences, ${faults.length} faults`].join("\n"));
  if (faults.length > 0) process.exitCode = 1;
}

function tidy(language) {
  const catalogue = catalogueOf(language);
  const kept = [...entries.keys()].filter((entry) => Object.hasOwn(catalogue, entry));
  const sorted = Object.fromEntries(kept.map((entry) => [entry, catalogue[entry]]));
  writeFileSync(pathOf(language), `${JSON.stringify(sorted, undefined, 2)}\n`);
}

const [command] = process.argv.slice(2);
if (command === undefined) report();
else if (command === "all") list(entries.keys());
else if (command === "tidy") languages.forEach(tidy);
else if (/^[a-z]{2}$/.test(command)) list(lacking(catalogueOf(command)));
else {
  console.error(usage);
  process.exitCode = 2;
}
