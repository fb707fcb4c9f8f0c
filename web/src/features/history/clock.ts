import { locale } from "../../language";

const time = new Intl.DateTimeFormat(locale, { timeStyle: "medium" });
const dated = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

/** A time to the second, or with its day if that is not today. */
export function when(at: number): string {
  return (new Date(at).toDateString() === new Date().toDateString() ? time : dated).format(at);
}
