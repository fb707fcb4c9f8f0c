import { LOG_LINES } from "./generated/transport";
import type { Update } from "./messages";
import type { LogLine } from "./scene";

/** Applies an update to a log, and returns the lines that are news: a reset repeats those from before. */
export function applyLog(log: LogLine[], { log: lines = [], reset, wholeLog }: Update): LogLine[] {
  if (reset || wholeLog) {
    const last = log.at(-1);
    const known = ({ time, text }: LogLine) =>
      last !== undefined && (time < last.time || (time === last.time && text === last.text));
    log.length = 0;
    for (const line of lines) log.push(line);
    return lines.slice(lines.findLastIndex(known) + 1);
  }
  for (const line of lines) {
    const replaced = line.replaces ? log.findLastIndex(({ n }) => n === line.replaces) : -1;
    if (replaced >= 0) log.splice(replaced, 1);
    log.push(line);
    const alike = ({ chat }: LogLine) => chat === line.chat;
    if (log.length > LOG_LINES && log.filter(alike).length > LOG_LINES) log.splice(log.findIndex(alike), 1);
  }
  return lines;
}
