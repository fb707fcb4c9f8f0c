import { locale } from "./catalogue";

/** Writes a number with one decimal, as the player's language does. */
export function tenths(value: number): string {
  return value.toLocaleString(locale, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
    useGrouping: false,
  });
}
