import { lookUpNumber } from "./catalogue";
import { fill } from "./fill";

/** What the build puts in place of `t` in the host's sentences, so that their English is not sent. */
export function numbered(number: number, values?: Record<string, string | number>): string {
  return fill(lookUpNumber(number), values).join("");
}
