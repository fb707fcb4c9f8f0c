import { locale } from "./catalogue";
import { parse } from "./slots";

let rules: { tag: string; plural: Intl.PluralRules; number: Intl.NumberFormat } | undefined;

function currentRules(): NonNullable<typeof rules> {
  if (rules?.tag !== locale) {
    const number = new Intl.NumberFormat(locale, { useGrouping: false, maximumFractionDigits: 20 });
    rules = { tag: locale, plural: new Intl.PluralRules(locale), number };
  }
  return rules;
}

function counted(count: number, [one, many]: [string, string]): string {
  const { plural, number } = currentRules();
  // French takes the singular for 0 too, where "a card" would be untrue and "# card" is right.
  const singular = count === 1 || (plural.select(count) === "one" && one.includes("#"));
  return (singular ? one : many).replaceAll("#", number.format(count));
}

/** Puts values in a sentence's slots. A value is never searched for slots of its own. */
export function fill<V>(sentence: string, values: Record<string, V> = {}): (string | V)[] {
  return parse(sentence).map((part) => {
    if (typeof part === "string") return part;
    if (!Object.hasOwn(values, part.name)) return `{${part.name}}`;
    const value = values[part.name];
    if (part.forms) return counted(Number(value), part.forms);
    return typeof value === "number" ? currentRules().number.format(value) : value;
  });
}
