// The page's text in the player's language. A sentence's English is its key, and is always written
// as a plain literal, so that `npm run sentences` can collect it.

import type { ComponentChild } from "preact";
import { lookUp } from "./catalogue";
import { fill } from "./fill";
import type { SlotNames } from "./slots";

export { locale } from "./catalogue";

/** A value for each slot, and a context where the same English has two meanings. */
type Rest<S extends string, V> = [SlotNames<S>] extends [never]
  ? [values?: undefined, context?: string]
  : [values: Record<SlotNames<S>, V>, context?: string];

/** Words a sentence: `t("Draw {count|a card|# cards}", { count })`. */
export function t<S extends string>(english: S, ...[values, context]: Rest<S, string | number>): string {
  return fill<string | number>(lookUp(english, context), values).join("");
}

/** Words a sentence that has elements in it: `rich("Press {key} to flip", { key: <kbd>F</kbd> })`. */
export function rich<S extends string>(
  english: S,
  ...[values, context]: Rest<S, ComponentChild>
): ComponentChild[] {
  return fill<ComponentChild>(lookUp(english, context), values);
}
