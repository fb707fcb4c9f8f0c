import { hostPhrase, hostSentence } from "../language/host";
import type { LogLine } from "../net";

const followsName = ({ text, name, chat }: LogLine) => !chat && !!name && text.startsWith(`${name} `);

/** The log's search reads thousands of lines for each key that is typed. */
const known = new WeakMap<LogLine, string>();

/** A line in the player's language, without the name that it starts with. */
export function wordsOf(line: LogLine): string {
  const { text, name = "" } = line;
  const words =
    known.get(line) ??
    (followsName(line) ? (hostPhrase(line) ?? text.slice(name.length + 1)) : hostSentence(line, text));
  known.set(line, words);
  return words;
}

/** A line's `text` in the player's language. */
export function textOf(line: LogLine): string {
  return followsName(line) ? `${line.name} ${wordsOf(line)}` : wordsOf(line);
}
