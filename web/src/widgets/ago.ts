import { locale, t } from "../language";

const units = [
  ["year", 365 * 86_400_000],
  ["month", 30 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });

/** Says how long ago a time was, such as "3 hours ago". Times are Unix milliseconds. */
export function ago(time: number, now = Date.now()): string {
  for (const [unit, length] of units) {
    if (now - time >= length) return words.format(-Math.floor((now - time) / length), unit);
  }
  return t("just now");
}
